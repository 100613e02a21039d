import { isBuiltInKind } from '../../../domain/kinds.ts';
import type { ConstraintQuery, ParsedQuery } from '../../../domain/search.ts';
import { SYNONYMS } from '../../../domain/synonyms.ts';
import { engine } from '../../services/engine.svelte.ts';
import { selectedKind } from '../../services/selected-kind.ts';
import { formatQuotedList } from './format-constraints.ts';
import { getDevicePosition } from './location/geolocation.ts';
import { searchClient } from './search-records.ts';

/** Parses `text` in the context of `query`, and resolves "near me" to a constraint around the device's location. */
export async function parseRequest(text: string, query?: ConstraintQuery): Promise<ParsedQuery> {
  const parsedQuery = await searchClient.parseQuery(text, SYNONYMS, query, selectedKind.name);
  const { deviceRadiusKm: km } = parsedQuery;
  const attribute = engine.attributes.find(({ type }) => type === 'place')?.name;
  if (km !== undefined && attribute)
    parsedQuery.constraints.push({ kind: 'near', attribute, ...(await getDevicePosition()), km });
  return parsedQuery;
}

/** Returns an empty string if `ignoredWords` is empty. */
export function formatIgnoredWords(ignoredWords: string[]): string {
  if (ignoredWords.length === 0) return '';
  const isRuntimeMissing =
    isBuiltInKind(selectedKind.name) &&
    !selectedKind.attributes.some(({ name }) => name === 'runtime') &&
    ignoredWords.some((word) => /short|long|hour|minute/.test(word));
  const missingData = selectedKind.name === 'book' ? 'no lengths for books' : 'no running times';
  return `Left out ${formatQuotedList(ignoredWords)}: this catalog has ${isRuntimeMissing ? missingData : 'nothing to judge that by'}.`;
}
