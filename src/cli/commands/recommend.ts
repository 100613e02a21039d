import { Option, type Command } from 'commander';
import {
  DEFAULT_RERANK_WEIGHTS,
  MODEL_NAMES,
  type ModelName,
  type Recommendations,
  type RerankWeights,
} from '../../domain/recommendation.ts';
import { AGGREGATION_STRATEGIES, DEFAULT_GROUP_OPTIONS, type GroupOptions } from '../../domain/social.ts';
import { buildUserHistory } from '../../recommender/models/user-history.ts';
import { recommendItems } from '../../recommender/ranking/recommend-items.ts';
import { Recommender } from '../../recommender/ranking/recommender.ts';
import { parseConstraint } from '../../recommender/search/expression.ts';
import { recommendForGroup } from '../../recommender/social/group-recommendations.ts';
import { InputError } from '../../util/errors.ts';
import { createCatalogOption, openCatalog } from '../catalog-option.ts';
import { addContextOptions, parseContextFlags, type ContextFlags } from '../context-options.ts';
import { addExportOptions, type ExportFlags } from '../export-options.ts';
import { formatRecommendationLines, toRecommendationsJson } from '../format-recommendations.ts';
import { loadKernels } from '../kernels.ts';
import { assertApplicableToKind, createKindOption, parseKind } from '../kind-option.ts';
import { collectValues, createNumberParser } from '../option-parsers.ts';
import { printLines } from '../print.ts';
import { readNamedHistories, readUserHistories } from '../read-users.ts';

interface RecommendFlags extends RerankWeights, ExportFlags, ContextFlags, Partial<GroupOptions> {
  with?: string[];
  catalog?: string;
  kind?: string;
  users?: string;
  model?: ModelName;
  top: number;
  where?: string[];
  json?: boolean;
}

const MAX_TOP_N = 1000;

function printRecommendations(list: Recommendations, { json }: RecommendFlags, user?: string): void {
  if (json) console.log(JSON.stringify({ user, ...toRecommendationsJson(list) }));
  else
    printLines(
      user === undefined ? formatRecommendationLines(list) : [`User ${user}`, ...formatRecommendationLines(list), ''],
    );
}

async function runRecommendCommand(files: string[], options: RecommendFlags): Promise<void> {
  const { users, with: memberPaths = [], top: topN, model, novelty, diversity, strategy, rewatches } = options;
  const isColdStart = files.length === 0 && users === undefined && options.raterGroup !== undefined;
  if (!isColdStart && files.length > 0 === (users !== undefined))
    throw new InputError('Give either an export or --users FILE.');
  if (memberPaths.length > 0 && files.length === 0) throw new InputError('--with goes with an export of your own.');
  if (memberPaths.length === 0 && (strategy || rewatches))
    throw new InputError('--strategy and --rewatches need --with.');
  const catalog = await openCatalog(options.catalog);
  const filters = options.where?.map((expression) => parseConstraint(catalog.items, expression));
  const kind = parseKind(catalog, options.kind);
  assertApplicableToKind(catalog, kind, filters ?? []);
  const recommender = new Recommender(catalog, loadKernels(), { isLazy: true });
  const namedHistories =
    files.length > 0 ? await readNamedHistories(catalog, [files, ...memberPaths.map((path) => [path])], options) : [];
  const primaryUserContext = recommender.fit(namedHistories.at(0)?.history ?? buildUserHistory(new Map()));
  const query = {
    topN,
    kind,
    model,
    novelty,
    diversity,
    filters,
    context: parseContextFlags(primaryUserContext, options),
  };
  if (users !== undefined) {
    for (const { user, history } of await readUserHistories(recommender, users)) {
      printRecommendations(recommendItems(recommender.fit(history), query), options, user);
    }
    return;
  }
  const members = namedHistories.map(({ name, history }) => ({ name, userContext: recommender.fit(history) }));
  if (members.length <= 1) printRecommendations(recommendItems(primaryUserContext, query), options);
  else printRecommendations(recommendForGroup(members, { ...query, strategy, rewatches }), options);
}

export function registerRecommendCommand(program: Command): void {
  const command = program
    .command('recommend')
    .description('Recommend for the person whose export this is, for a group, or for each user of a ratings file.')
    .argument('[file...]', 'an export (files, zips or folders) or a taste file')
    .option('--users <file>', 'a userId,movieId,rating file, whose users are all treated as new people')
    .option('--with <file>', 'the export or taste file of one more member of a group; may be repeated', collectValues)
    .addOption(
      new Option(
        '--strategy <name>',
        `how a group's list is made (default: ${DEFAULT_GROUP_OPTIONS.strategy})`,
      ).choices(AGGREGATION_STRATEGIES),
    )
    .option('--rewatches', 'offer a group what some of them know already, unless one disliked it')
    .addOption(createCatalogOption())
    .addOption(createKindOption())
    .option('--top <n>', 'how many picks', createNumberParser(1, MAX_TOP_N, { integer: true }), 10)
    .addOption(new Option('--model <name>', 'the model that scores (default: hybrid)').choices(MODEL_NAMES))
    .option('--novelty <0..1>', 'familiar to adventurous', createNumberParser(0, 1), DEFAULT_RERANK_WEIGHTS.novelty)
    .option('--diversity <0..1>', 'focused to varied', createNumberParser(0, 1), DEFAULT_RERANK_WEIGHTS.diversity)
    .option('--where <expression>', 'only items that meet it, such as "year>=1990"; may be repeated', collectValues)
    .option('--json', 'print the result as JSON');
  addExportOptions(addContextOptions(command)).action(runRecommendCommand);
}
