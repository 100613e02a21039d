import type { Assertion, EntryAnnotations } from '../domain/profile.ts';
import { normalizeText } from '../util/text.ts';
import { isManual } from './assertions.ts';
import { isJsonEqual, stripUndefined } from './json.ts';
import { isNote, resolveNote } from './notes.ts';

/** The fields of an entry that merge independently of its feedback. */
export type Annotations = EntryAnnotations & { liked?: boolean };

/** An assertion before it has a clock and a source. */
export type Statement = Pick<Assertion, 'field' | 'key' | 'value' | 'date' | 'index' | 'replaces'>;

const SET_FIELDS = ['tags', 'occasions', 'viewings'];
const MAP_FIELDS = ['aspects'];
/** Assertion fields that are not annotations. */
export const STRUCTURAL_FIELDS = ['feedback', 'fallback', 'link', 'removal', 'retraction'];

/** Splits a set or a map into its members by key. Any other value is one member without a key. */
function getMembers(field: string, value: unknown): Map<string | undefined, unknown> {
  if (value === undefined) return new Map();
  if (SET_FIELDS.includes(field)) return new Map((value as string[]).map((member) => [normalizeText(member), member]));
  return new Map(MAP_FIELDS.includes(field) ? Object.entries(value as object) : [[undefined, value]]);
}

/** Returns the statements that change `before` to `after`, for the fields that are keys of `after`. */
export function diffAnnotations(before: Annotations, after: Annotations): Statement[] {
  const statements: Statement[] = [];
  for (const field of Object.keys(after) as (keyof Annotations)[]) {
    if (before[field] === after[field]) continue;
    const [oldMembers, newMembers] = [getMembers(field, before[field]), getMembers(field, after[field])];
    for (const key of new Set([...oldMembers.keys(), ...newMembers.keys()])) {
      const value = newMembers.get(key) ?? null;
      if (!isJsonEqual(oldMembers.get(key) ?? null, value))
        statements.push(stripUndefined({ field, key, value, index: statements.length || undefined }));
    }
  }
  return statements;
}

/**
 * For each member, the last manual assertion wins, or else the last imported one. `resolveNote` has the rule for a note.
 * `assertions` is in clock order.
 */
export function resolveAnnotations(assertions: readonly Assertion[]): Annotations | undefined {
  let winnersByField: Map<string, Map<string | undefined, Assertion>> | undefined;
  for (const assertion of assertions) {
    if (STRUCTURAL_FIELDS.includes(assertion.field)) continue;
    winnersByField ??= new Map();
    const winners = winnersByField.get(assertion.field) ?? new Map<string | undefined, Assertion>();
    const winner = winners.get(assertion.key);
    if (!winner || isManual(assertion) || !isManual(winner)) winners.set(assertion.key, assertion);
    winnersByField.set(assertion.field, winners);
  }
  if (!winnersByField) return undefined;
  return Object.fromEntries(
    [...winnersByField].flatMap(([field, winners]): [string, unknown][] => {
      if (field === 'note') {
        const note = resolveNote(assertions.filter(isNote));
        return note === undefined ? [] : [[field, note]];
      }
      const members = [...winners.values()].filter(({ value }) => value !== null);
      if (members.length === 0) return [];
      if (field === 'viewings') return [[field, members.map(({ value }) => value).sort()]];
      if (SET_FIELDS.includes(field)) return [[field, members.map(({ value }) => value)]];
      if (MAP_FIELDS.includes(field))
        return [[field, Object.fromEntries(members.map(({ key, value }) => [key, value]))]];
      return [[field, members[0].value]];
    }),
  );
}
