export interface Benchmark {
  /** The script is `test/bench/DIRECTORY/NAME.ts`. */
  directory: 'quality' | 'speed';
  /** The step of scripts/steps.js that must run first. */
  buildStep: 'kernels' | 'cli' | 'app';
  /** Arguments outside square brackets are required. */
  usage: string;
  description: string;
}

export const DEFAULT_BENCHMARK = 'als';

export const BENCHMARKS: Record<string, Benchmark> = {
  ranking: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'MOVIELENS [SEED]',
    description: 'Top-10 lists against popularity, user-kNN and EASE in Python.',
  },
  wikidata: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'TITLES_JSONL_GZ [COUNT]',
    description: 'Runs the Wikidata queries on a SPARQL engine filled with these titles, and counts what comes back.',
  },
  predictions: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE...',
    description: 'Error and interval coverage of predicted ratings.',
  },
  onboarding: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE [SEED]',
    description: 'Adaptive onboarding questions against popular ones.',
  },
  'cold-start-items': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'MOVIELENS IMDB [SEED]',
    description: 'Ranking of items that have no ratings.',
  },
  'signal-weights': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'MOVIELENS IMDB [HISTORIES_CSV CATALOG...]',
    description: 'Learns the weights that rank rated and unrated titles together.',
  },
  context: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'groups|recency|trends|marks|aspects SOURCE [tune]',
    description: 'The gain from one context field.',
  },
  seasons: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE...',
    description: 'The items that are detected as seasonal.',
  },
  'group-recommendation': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE [SEED...]',
    description: 'Aggregation strategies for groups.',
  },
  'friend-recommendations': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE [SEED]',
    description: 'Recommendations from simulated friends.',
  },
  'user-tags': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'ML-10M.zip [tune]',
    description: 'The gain from the tags that a user assigns.',
  },
  critiquing: {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'CATALOG... [--sessions 300] [--seed 2] [--user NAME]',
    description: 'Steps to a target item with unit and dynamic critiques.',
  },
  'find-requests': {
    directory: 'quality',
    buildStep: 'app',
    usage: '[REQUESTS.json] [--catalog CATALOG]',
    description: 'The top five of `find --text` for each of 160 model-written requests.',
  },
  'shilling-detection': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'SOURCE... [--targets 2]',
    description: 'The fraction of an attack that shilling detection removes.',
  },
  'title-matching': {
    directory: 'quality',
    buildStep: 'kernels',
    usage: 'TRUTH.csv SOURCE... [--list]',
    description: 'Recall and error rate of matching by title and year.',
  },
  als: {
    directory: 'speed',
    buildStep: 'kernels',
    usage: 'ML-10M.zip',
    description: 'An ALS epoch in Chromium and in implicit. The default benchmark.',
  },
  build: {
    directory: 'speed',
    buildStep: 'cli',
    usage: 'ML-10M.zip [LARGER.zip] [--in python|node|chromium]...',
    description: 'Each stage of a catalog build.',
  },
  surprise: {
    directory: 'speed',
    buildStep: 'cli',
    usage: 'ML-1M.zip [CORES]',
    description: 'Cross-validation against Surprise. PYTHON must have scikit-surprise.',
  },
  'imdb-stream': {
    directory: 'speed',
    buildStep: 'kernels',
    usage: '[TITLES]',
    description: 'Time and peak memory to read synthetic IMDb dumps.',
  },
  'text-search': {
    directory: 'speed',
    buildStep: 'app',
    usage: '[--items 100000]',
    description: 'Latency of a request in words, by keywords and by meaning.',
  },
  'similar-items': {
    directory: 'quality',
    buildStep: 'app',
    usage: 'CATALOG',
    description: "The starter's More like this, with and without item vectors, against a larger catalog's neighbours.",
  },
  'constraint-search': {
    directory: 'speed',
    buildStep: 'kernels',
    usage: '[CATALOG...] [--homes 100000] [--rounds 20]',
    description: 'Latency of each kind of search step.',
  },
  'context-queries': {
    directory: 'speed',
    buildStep: 'kernels',
    usage: 'CATALOG',
    description: 'Latency of recommendations with each context field.',
  },
  'social-queries': {
    directory: 'speed',
    buildStep: 'kernels',
    usage: 'CATALOG',
    description: 'Latency of group and friend queries.',
  },
  start: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG,...] [RATINGS,...] [--baseline CHECKOUT]',
    description: 'Time from an offline start to the painted list. The target is a third of that of a built CHECKOUT.',
  },
  repaint: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG] [RATINGS] [BASELINE_MS]',
    description:
      'Latency from a rating to the repainted list. Its 95th percentile may be a third of BASELINE_MS, or 50 ms.',
  },
  screens: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG,...] [RATINGS,...] [SLOWDOWN]',
    description: 'Latency of each common action in the app. A CATALOG is a file, or `starter`.',
  },
  commands: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG,...] [RATINGS,...] [--baseline CHECKOUT] [--trials 3]',
    description: 'Time of each common command, beside that of a built CHECKOUT.',
  },
  library: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG] [RATINGS]',
    description: 'Main-thread tasks of the library and the diary, with 20,000 entries by default.',
  },
  memory: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG]',
    description: 'Memory growth over 1,000 ratings.',
  },
  import: { directory: 'speed', buildStep: 'app', usage: '[CATALOG]', description: 'Time to preview an import.' },
  backup: { directory: 'speed', buildStep: 'app', usage: '[ENTRIES...]', description: 'Time to back up and restore.' },
  sync: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[ENTRIES]',
    description: 'Time to merge and write sync files.',
  },
  lock: {
    directory: 'speed',
    buildStep: 'app',
    usage: '[ENTRIES]',
    description: 'Time to unlock, and to confirm a rating with and without the lock.',
  },
  'user-evaluation': {
    directory: 'speed',
    buildStep: 'app',
    usage: '[CATALOG] [RATINGS]',
    description: "Time of the Lab's evaluation on a user's ratings.",
  },
};
