import type { Command } from 'commander';
import { describeConstraint } from '../../domain/constraint-text.ts';
import { DEFAULT_SOFT_WEIGHT, type Constraint } from '../../domain/constraints.ts';
import type { ItemTable } from '../../domain/items.ts';
import { getKindVocabulary } from '../../domain/kinds.ts';
import type { ParsedQuery } from '../../domain/search.ts';
import { SYNONYMS } from '../../domain/synonyms.ts';
import { ConstraintSearch } from '../../engine/constraint-search.ts';
import { Session } from '../../engine/session.ts';
import { parseCritique } from '../../recommender/search/critique-expression.ts';
import { parseConstraint, parseDistanceConstraint } from '../../recommender/search/expression.ts';
import { createKeywordConstraint } from '../../recommender/search/query-parser/keywords.ts';
import { runWithQueryVectors } from '../../recommender/search/semantic-index.ts';
import { InputError } from '../../util/errors.ts';
import { createCatalogOption, openCatalog } from '../catalog-option.ts';
import { enableSemanticSearch } from '../encoder/enable-semantic-search.ts';
import { createModelOption, type ModelFlags } from '../encoder/model-files.ts';
import { formatSearchResultLines, toSearchResultJson } from '../format-search-result.ts';
import { loadKernels } from '../kernels.ts';
import { assertApplicableToKind, createKindOption, parseKind } from '../kind-option.ts';
import { collectValues, createNumberParser } from '../option-parsers.ts';
import { printLines } from '../print.ts';

interface FindFlags extends ModelFlags {
  catalog?: string;
  kind?: string;
  text?: string;
  where?: string[];
  wish?: string[];
  like?: string;
  critique?: string[];
  symmetric?: boolean;
  near?: string;
  top: number;
  json?: boolean;
}

const MAX_RESULT_COUNT = 1_000_000;

function parseSoftConstraint(items: ItemTable, text: string): Constraint {
  const [, expression = text, weight = DEFAULT_SOFT_WEIGHT] = /^(.*)\*(\d{1,3}(?:\.\d+)?)$/s.exec(text) ?? [];
  if (Number(weight) === 0) throw new InputError(`The weight in "${text}" must be more than 0.`);
  return { ...parseConstraint(items, expression), weight: Number(weight) };
}

async function runFindCommand(options: FindFlags): Promise<void> {
  const { where = [], wish: softExpressions = [], critique = [], symmetric, near, top: topN } = options;
  if (options.like === undefined && critique.length > 0)
    throw new InputError('A critique is about an item: add --like ID.');
  const catalog = await openCatalog(options.catalog);
  const { items } = catalog;
  const selectedKind = parseKind(catalog, options.kind);
  const constraintSearch = new ConstraintSearch(new Session(catalog, loadKernels()));
  const center = near === undefined ? undefined : parseDistanceConstraint(items, near);
  const like = options.like === undefined ? undefined : { id: options.like };
  const { text: request } = options;
  const isSemantic = request !== undefined && (await enableSemanticSearch(catalog, options));
  const parsedText: ParsedQuery =
    request === undefined
      ? { constraints: [], unrecognizedWords: [] }
      : await runWithQueryVectors(items, () =>
          constraintSearch.parseQuery(request, SYNONYMS, {
            kind: selectedKind,
            constraints: center ? [center] : [],
            like,
            topN,
          }),
        );
  if (parsedText.deviceRadiusKm !== undefined)
    throw new InputError('The command line has no device location: use --near LAT,LON,KM.');
  const kind = parsedText.kind ?? selectedKind;
  const anchorId = options.like ?? parsedText.like?.id;
  const understood = parsedText.constraints.map((constraint) => describeConstraint(constraint, items.attributes));
  const ignored = parsedText.unrecognizedWords;
  // If no word of --text is usable, a keyword constraint that matches no item prevents a list of popular items.
  const isTextUnusable = options.text !== undefined && understood.length === 0 && !parsedText.like && !parsedText.kind;
  const textConstraints = isTextUnusable ? [createKeywordConstraint([])] : parsedText.constraints;
  const critiqueReference =
    anchorId === undefined ? undefined : { anchor: constraintSearch.resolveAnchor(anchorId), center };
  const constraints = [
    ...where.map((text) => parseConstraint(items, text)),
    ...(center ? [center] : []),
    ...(critiqueReference ? critique.map((text) => parseCritique(items, critiqueReference, text)) : []),
    ...softExpressions.map((text) => parseSoftConstraint(items, text)),
    ...textConstraints,
  ];
  assertApplicableToKind(catalog, kind, constraints);
  const result = await runWithQueryVectors(items, () =>
    constraintSearch.search({
      kind,
      constraints,
      like: anchorId === undefined ? undefined : { id: anchorId, symmetric },
      topN,
    }),
  );
  const resultJson = toSearchResultJson(result, [
    ...where,
    ...(near === undefined ? [] : [near]),
    ...critique,
    ...softExpressions,
    ...(isTextUnusable ? [`“${options.text}”`] : understood),
  ]);
  if (ignored.length > 0) console.error(`Left out, because nothing in this catalog matches: ${ignored.join(', ')}`);
  if (options.json)
    console.log(
      JSON.stringify({
        ...resultJson,
        ...(options.text !== undefined && { understood, ignored, searchedBy: isSemantic ? 'meaning' : 'keywords' }),
      }),
    );
  else printLines(formatSearchResultLines(resultJson, getKindVocabulary(catalog.info, kind)));
}

export function registerFindCommand(program: Command): void {
  program
    .command('find')
    .description('Search by requirements, or from an example. It needs no ratings.')
    .addOption(createCatalogOption())
    .addOption(createKindOption())
    .option('--text <words>', 'a request in words, as in the Find box, such as "korean revenge thriller"')
    .option(
      '--where <expression>',
      'a must, such as "year>=1990", "genres!=Horror" or "CPU~i7"; may be repeated',
      collectValues,
    )
    .option(
      '--wish <expression>',
      'ranks what meets it higher; "RAM>=16*4" gives it weight 4, not 2; may be repeated',
      collectValues,
    )
    .option('--like <id>', 'rank by similarity to this item')
    .option(
      '--critique <expression>',
      'a change from the --like item, such as "Price<" or "less horror"; may be repeated',
      collectValues,
    )
    .option('--symmetric', 'count being better than the --like item as a difference')
    .option('--near <lat,lon,km>', 'only items within this distance of the point')
    .option('--top <n>', 'how many results', createNumberParser(1, MAX_RESULT_COUNT, { integer: true }), 10)
    .addOption(createModelOption())
    .option('--json', 'print the result as JSON')
    .action(runFindCommand);
}
