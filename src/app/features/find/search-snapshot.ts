import * as v from 'valibot';
import { constraintSchema } from '../../../domain/constraints.ts';

const requestSchema = v.object({
  text: v.string(),
  /** The attributes of the constraints parsed from `text`. The next request replaces the constraints on them. */
  attributes: v.array(v.string()),
  /** Whether `text` names the anchor item. */
  hasAnchor: v.boolean(),
  /** False if `text` gave no constraint, anchor item or kind. */
  isUnderstood: v.boolean(),
  ignoredWords: v.array(v.string()),
});

const criteriaSchema = v.object({
  constraints: v.array(constraintSchema),
  like: v.optional(v.object({ id: v.string(), title: v.string() })),
  /** Names of the attributes whose question the user skipped. */
  skippedAttributes: v.array(v.string()),
  request: v.optional(requestSchema),
});

/** The part of a search that survives a reload. */
export const searchSnapshotSchema = v.object({
  /** Identifies the profile and catalog of the search. */
  scope: v.string(),
  criteria: criteriaSchema,
  sort: v.optional(v.object({ attribute: v.string(), descending: v.optional(v.boolean()) })),
  includeSeen: v.boolean(),
});

export type SearchCriteria = v.InferOutput<typeof criteriaSchema>;
export type SearchSnapshot = v.InferOutput<typeof searchSnapshotSchema>;
