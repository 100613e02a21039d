import { CONTEXT_SETTINGS_RECORD } from '../../../domain/context.ts';
import type { EligibilityRules } from '../../../domain/recommendation.ts';
import { library } from '../../services/library-instance.ts';
import { parseRecords } from '../../services/records.ts';
import { contextRecords } from '../context/context-state.ts';
import { PERSISTENT_FILTERS_RECORD, persistentFilterRecords } from './search-records.ts';

function toEligibilityRules(
  filterRecords: typeof persistentFilterRecords.all,
  settingsRecords: typeof contextRecords.all,
): EligibilityRules {
  return {
    filtersByKind: filterRecords.map(({ key, value }) => ({ kind: key, filters: value })),
    occasion: settingsRecords.at(0)?.value.mark,
  };
}

/** Serialized, so that a change to an unrelated record does not repeat the queries that read the rules. */
const rulesJson = $derived(JSON.stringify(toEligibilityRules(persistentFilterRecords.all, contextRecords.all)));

/** The active profile's rules. Reading them is reactive. */
export function getEligibilityRules(): EligibilityRules {
  return JSON.parse(rulesJson) as EligibilityRules;
}

/** Reads the rules of any profile from the database. */
export async function loadEligibilityRules(profileId: string): Promise<EligibilityRules> {
  const records = await library.database.read((reader) => reader.getAll('records', profileId));
  return toEligibilityRules(
    parseRecords(records, PERSISTENT_FILTERS_RECORD),
    parseRecords(records, CONTEXT_SETTINGS_RECORD),
  );
}
