import { Option } from 'commander';
import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { isApplicable, type Constraint } from '../domain/constraints.ts';
import { getKindVocabulary } from '../domain/kinds.ts';
import { getKindSubset } from '../recommender/kind-subset.ts';
import { InputError } from '../util/errors.ts';

export function createKindOption(): Option {
  return new Option('--kind <kind>', "film, series or book (default: the catalog's first kind)");
}

/** Returns `kind` or the catalog's default. Throws if the catalog lacks `kind`. */
export function parseKind({ info }: Catalog, kind = info.kind): string {
  const kinds = getCatalogKinds(info);
  if (kinds.includes(kind)) return kind;
  throw new InputError(`This catalog has no kind "${kind}". It has: ${kinds.join(', ')}.`);
}

/** Throws if a constraint names an attribute for which no item of `kind` has a value, since it would be ignored. */
export function assertApplicableToKind(catalog: Catalog, kind: string, constraints: readonly Constraint[]): void {
  const { attributes } = getKindSubset(catalog, kind).items;
  const name = constraints.find((constraint) => !isApplicable(constraint, attributes))?.attribute;
  if (name === undefined) return;
  throw new InputError(
    catalog.items.attributes.some((attribute) => attribute.name === name && attribute.role === 'kind')
      ? `Use --kind instead of a requirement on "${name}".`
      : `No ${getKindVocabulary(catalog.info, kind).item} in this catalog has a value for "${name}".`,
  );
}
