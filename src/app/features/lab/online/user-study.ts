import { mean } from 'd3-array';
import * as v from 'valibot';
import { MODEL_NAMES } from '../../../../domain/recommendation.ts';
import { defineRecord, preserveUnknownFields } from '../../../../domain/record-type.ts';
import { estimateProportion, type Estimate } from '../../../../util/estimate.ts';

export const STUDY_QUESTIONS = {
  knew: 'Did you know this one?',
  surprise: 'Is it a pleasant surprise?',
  sense: 'Does the reason make sense?',
};

export type StudyQuestion = keyof typeof STUDY_QUESTIONS;

const answerSchema = v.optional(v.boolean());

/** One list's statistics, and the items for which the user answered questions. */
const StudySession = v.object({
  day: v.string(),
  model: v.picklist(MODEL_NAMES),
  stats: v.object({ novelty: v.number(), diversity: v.number(), serendipity: v.number() }),
  picks: v.array(
    v.object({
      title: v.string(),
      year: v.optional(v.number()),
      reason: v.string(),
      answers: v.object({ knew: answerSchema, surprise: answerSchema, sense: answerSchema }),
    }),
  ),
});

export type StudySession = v.InferOutput<typeof StudySession>;

/** Keyed by the list's creation time. */
export const STUDY_SESSION_RECORD = defineRecord('study', preserveUnknownFields(StudySession));

export interface StudyResult {
  goal: string;
  /** Number of answers. `reported` is the proportion that supports the goal. */
  count: number;
  reported: Estimate;
  /** The closest offline metric for the same lists, as a proportion. */
  computed?: number;
}

const MEASURES: {
  goal: string;
  question: StudyQuestion;
  expectedAnswer: boolean;
  compute?: (stats: StudySession['stats']) => number;
}[] = [
  { goal: 'Novelty', question: 'knew', expectedAnswer: false, compute: ({ novelty }) => 1 - 2 ** -novelty },
  { goal: 'Serendipity', question: 'surprise', expectedAnswer: true, compute: ({ serendipity }) => serendipity },
  { goal: 'Trust', question: 'sense', expectedAnswer: true },
];

/** For each question with an answer, the proportion of items reported as novel, serendipitous or well explained. */
export function computeStudyResults(sessions: readonly StudySession[]): StudyResult[] {
  return MEASURES.flatMap(({ goal, question, expectedAnswer, compute }) => {
    const responses = sessions.flatMap(({ picks, stats }) =>
      picks.flatMap(({ answers: { [question]: reported } }) => (reported === undefined ? [] : { reported, stats })),
    );
    const count = responses.length;
    if (count === 0) return [];
    const reported = estimateProportion(responses.filter(({ reported }) => reported === expectedAnswer).length, count);
    return {
      goal,
      count,
      reported,
      computed: compute && mean(responses, ({ stats }) => compute(stats)),
    };
  });
}
