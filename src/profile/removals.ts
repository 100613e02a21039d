import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Clock, StoredEntry } from '../domain/profile.ts';
import { getDistinguishingSchemes, getIdKeys, getTitleKeys, hashKey } from './identity.ts';
import { isLive } from './resolve-entry.ts';

/** The value of a `removal` assertion: enough to recognize the item in another service's export, without its title. */
interface RemovalValue {
  hashes: string[];
  schemes: string[];
}

export function createRemoval(work: ItemMetadata, clock: Clock): Assertion {
  const hashes = [...getIdKeys(work), ...getTitleKeys(work)].map(hashKey);
  const value: RemovalValue = { hashes, schemes: getDistinguishingSchemes(work.ids) };
  return { field: 'removal', value, clock };
}

/** Finds the removal, if it was not undone, of an item that is no longer in the library. */
export class RemovalIndex {
  readonly #byHash = new Map<string, Assertion>();

  constructor(rows: readonly StoredEntry[]) {
    for (const row of rows) {
      const removal = isLive(row) ? undefined : row.assertions.find(({ field }) => field === 'removal');
      if (!removal || row.assertions.some(({ field, key }) => field === 'retraction' && key === removal.clock))
        continue;
      for (const hash of [row.id, ...(removal.value as RemovalValue).hashes]) this.#byHash.set(hash, removal);
    }
  }

  find(entryId: string, work: ItemMetadata): Assertion | undefined {
    if (this.#byHash.size === 0) return undefined;
    const lookUp = (keys: string[]): Assertion[] => keys.flatMap((key) => this.#byHash.get(hashKey(key)) ?? []);
    // If a scheme is on both sides and no id is equal, the title belongs to a different item.
    const hasNoSharedScheme = ({ value }: Assertion): boolean =>
      !(value as RemovalValue).schemes.some((scheme) => scheme in work.ids);
    return (
      this.#byHash.get(entryId) ?? lookUp(getIdKeys(work)).at(0) ?? lookUp(getTitleKeys(work)).find(hasNoSharedScheme)
    );
  }
}
