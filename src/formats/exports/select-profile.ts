import type { PromptRequest } from '../../domain/import.ts';
import { InputError } from '../../util/errors.ts';
import { normalizeText } from '../../util/text.ts';
import { findColumn } from '../files/table.ts';
import type { RecognizedTable } from './detect-schema.ts';

/** Selects the profile whose rows are imported from a multi-profile export. */
export function selectProfile(
  tables: readonly RecognizedTable[],
  requestedProfile?: string,
): { profile?: string } | PromptRequest {
  const rowCountByProfile = new Map<string, number>();
  for (const { table, schema } of tables) {
    if (!schema?.profileColumn) continue;
    const column = findColumn(table, schema.profileColumn);
    for (const { cells } of table.rows)
      if (cells[column]) rowCountByProfile.set(cells[column], (rowCountByProfile.get(cells[column]) ?? 0) + 1);
  }
  const names = [...rowCountByProfile.keys()];
  if (names.length === 0 || (names.length === 1 && requestedProfile === undefined)) return { profile: names[0] };
  if (requestedProfile === undefined) {
    const profiles = Array.from(rowCountByProfile, ([name, rows]) => ({ name, rows })).sort((a, b) => b.rows - a.rows);
    return { question: { about: 'profile', profiles: profiles.slice(0, 50) } };
  }
  const profile = rowCountByProfile.has(requestedProfile)
    ? requestedProfile
    : names.find((name) => normalizeText(name) === normalizeText(requestedProfile));
  if (profile === undefined)
    throw new InputError(
      `There is no profile “${requestedProfile}”. The export has: ${names.slice(0, 50).join(', ')}.`,
    );
  return { profile };
}
