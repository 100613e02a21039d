import * as v from 'valibot';
import { defineRecord, fractionSchema } from '../../../domain/record-type.ts';
import type { FriendFile } from '../../../domain/social.ts';

/**
 * A guest only joins groups. A friend also contributes to recommendations, and may be re-shared if `mayPassOn` is true.
 */
export interface Contact extends FriendFile {
  role: 'friend' | 'guest';
  mayPassOn: boolean;
}

/** Keyed by the taste file's id. The file is stored unparsed in `text`, so loading it costs the page almost nothing. */
export const CONTACT_RECORD = defineRecord<Contact>(
  'companion',
  v.object({
    name: v.string(),
    role: v.picklist(['friend', 'guest']),
    trust: fractionSchema,
    mayPassOn: v.fallback(v.boolean(), false),
    text: v.string(),
  }),
);
