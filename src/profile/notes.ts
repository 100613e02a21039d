// A note is a multi-value register. Each editor writes under its own `key`, and records in `replaces` the versions that
// its text is based on. Versions that no other version replaces are concurrent, and all of them are shown.
import type { Assertion, VersionVector } from '../domain/profile.ts';

export function isNote({ field }: Assertion): boolean {
  return field === 'note';
}

/**
 * Whether one of `assertions` is a later version of the same editor, or is based on `version`. A version without
 * `replaces`, as from a restore in which the backup wins, replaces every earlier one.
 */
export function isNoteReplaced(version: Assertion, assertions: readonly Assertion[]): boolean {
  const { key = '', clock } = version;
  return assertions.some(
    (other) =>
      isNote(other) &&
      other.source === undefined &&
      other.clock > clock &&
      (!other.replaces || other.key === version.key || (other.replaces[key] ?? '') >= clock),
  );
}

/** Concatenates `texts`, omitting any text that another contains, and any line that an earlier text has. */
export function mergeNoteTexts(texts: readonly string[]): string {
  const distinctTexts = [...new Set(texts)];
  return distinctTexts
    .filter((text) => !distinctTexts.some((other) => other !== text && other.includes(text)))
    .reduce((merged, text) => {
      const mergedLines = new Set(merged.split('\n'));
      const newLines = text.split('\n').filter((line) => line === '' || !mergedLines.has(line));
      return merged ? `${merged}\n\n${newLines.join('\n').trim()}`.trimEnd() : text;
    }, '');
}

/** Imported notes apply only if the user has never edited the note. `versions` is in clock order. */
export function resolveNote(versions: readonly Assertion[]): string | undefined {
  const manualVersions = versions.filter(({ source }) => source === undefined);
  const currentVersions =
    manualVersions.length > 0 ? manualVersions.filter((version) => !isNoteReplaced(version, manualVersions)) : versions;
  return mergeNoteTexts(currentVersions.map(({ value }) => (value ?? '') as string)) || undefined;
}

/** Returns the vector that covers every manual note in `assertions`, and every version that those replace. */
export function getNoteVersionVector(assertions: readonly Assertion[]): VersionVector {
  const clocks = assertions
    .filter((assertion) => isNote(assertion) && assertion.source === undefined)
    .flatMap(({ key = '', clock, replaces = {} }) => [...Object.entries(replaces), [key, clock]]);
  return Object.fromEntries(clocks.sort(([, a], [, b]) => Number(a > b) - Number(a < b)));
}
