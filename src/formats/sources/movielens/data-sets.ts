import type { CatalogDescription } from '../../../domain/catalog.ts';

const CREDIT =
  'GroupLens Research, University of Minnesota. F. Maxwell Harper and Joseph A. Konstan, "The MovieLens Datasets: ' +
  'History and Context", ACM TiiS 5(4), 2015.';
const USAGE_TERMS =
  'For research; not for commercial use without permission from GroupLens, who do not endorse Hushpick.';

const KNOWN_DATA_SETS: { readmePattern: RegExp; name: string; mayHost: boolean }[] = [
  { readmePattern: /^# The starter catalog/, name: 'Starter catalog', mayHost: true },
  { readmePattern: /\(ml-32m\)/, name: 'MovieLens 32M', mayHost: true },
  { readmePattern: /\(ml-latest\)/, name: 'MovieLens Latest', mayHost: true },
  { readmePattern: /\(ml-latest-small\)/, name: 'MovieLens Small', mayHost: true },
  { readmePattern: /\(ml-25m\)/, name: 'MovieLens 25M', mayHost: false },
  { readmePattern: /\(ml-20m\)/, name: 'MovieLens 20M', mayHost: false },
  { readmePattern: /10000054\s+ratings/, name: 'MovieLens 10M', mayHost: false },
  { readmePattern: /1,000,209/, name: 'MovieLens 1M', mayHost: false },
  { readmePattern: /100,000 ratings \(1-5\) from 943/, name: 'MovieLens 100K', mayHost: false },
  { readmePattern: /^SYNTHETIC/, name: 'Films with synthetic ratings', mayHost: false },
];

/** Identifies the data set from `readme`, because each data set has its own license terms. */
export function describeDataSet(readme: string): Pick<CatalogDescription, 'name' | 'credits'> {
  const dataSet = KNOWN_DATA_SETS.find(({ readmePattern }) => readmePattern.test(readme));
  const mayHost = dataSet?.mayHost ?? false;
  const redistributionTerms = mayHost
    ? 'It may be passed on, changed or not, under these same terms.'
    : dataSet
      ? 'It may not be passed on.'
      : 'No README said which data set this is, so it may not be passed on.';
  return {
    name: dataSet?.name ?? 'Films',
    credits: [{ source: 'MovieLens', credit: CREDIT, terms: `${USAGE_TERMS} ${redistributionTerms}`, mayHost }],
  };
}

const REFERENCE_TITLES = {
  2: 'Jumanji',
  260: 'Star Wars',
  296: 'Pulp Fiction',
  318: 'Shawshank',
  356: 'Forrest Gump',
  2571: 'Matrix',
};

/** The 100K data set uses different film ids from all later ones, and can be saved in any file format. */
export function hasCurrentIds(getTitle: (id: string) => string | undefined): boolean {
  const matches = Object.entries(REFERENCE_TITLES).map(([id, title]) => getTitle(id)?.includes(title));
  return matches.includes(true) && !matches.includes(false);
}
