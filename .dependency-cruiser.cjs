/** Layers without DOM, I/O or clock, each with the layers that it may import. */
const CORE_LAYERS = {
  util: [],
  domain: ['util'],
  profile: ['util', 'domain'],
  math: ['util', 'domain'],
  matching: ['util', 'domain', 'math'],
  recommender: ['util', 'domain', 'math'],
  training: ['util', 'domain', 'math', 'recommender'],
  evaluation: ['util', 'domain', 'math', 'recommender', 'training'],
  engine: ['util', 'domain', 'math', 'recommender', 'matching', 'formats'],
};
const CORE_PACKAGES = [
  'ml-matrix',
  'valibot',
  '@noble/hashes',
  'minisearch',
  'stemmer',
  'd3-array',
  'lru-cache',
  'fastest-levenshtein',
  '@sindresorhus/fnv1a',
  '@types/d3-array',
];
const CORE = Object.keys(CORE_LAYERS);

const LAYERS = {
  ...CORE_LAYERS,
  formats: ['util', 'domain', 'math', 'profile'],
  encoder: ['domain'],
  storage: ['util', 'domain', 'profile'],
  jobs: [...CORE, 'formats'],
  cli: [...CORE, 'formats', 'encoder', 'jobs'],
  rpc: ['util', 'domain', 'workers'],
  workers: ['util', 'encoder', 'engine', 'formats', 'jobs', 'rpc'],
  app: ['util', 'domain', 'profile', 'storage', 'rpc'],
};

/** Additional layers from which a layer may import types only. */
const TYPE_LAYERS = {
  evaluation: ['engine'],
  rpc: ['encoder', 'engine', 'formats', 'jobs'],
  app: Object.keys(LAYERS),
};

const getLayerPattern = (layer) => (layer === 'workers' ? '^workers/' : `^src/${layer}/`);
const createRule = (name, from, to) => ({ name, severity: 'error', from, to });

function createLayerRules([layer, valueLayers]) {
  const from = { path: getLayerPattern(layer) };
  const typePatterns = (TYPE_LAYERS[layer] ?? []).map(getLayerPattern);
  const valuePatterns = [layer, ...valueLayers].map(getLayerPattern);
  const path = '^(src|workers|test|scripts)/';
  return [
    createRule(`${layer}-imports`, from, { path, pathNot: [...valuePatterns, ...typePatterns] }),
    createRule(`${layer}-value-imports`, from, { path, pathNot: valuePatterns, dependencyTypesNot: ['type-only'] }),
  ];
}

module.exports = {
  forbidden: [
    createRule('no-cycles', {}, { circular: true }),
    ...Object.entries(LAYERS).flatMap(createLayerRules),
    createRule(
      'core-is-pure',
      { path: CORE.map(getLayerPattern) },
      { path: 'node_modules/', pathNot: `node_modules/(${CORE_PACKAGES.join('|')})/` },
    ),
    createRule('node-only-in-cli', { pathNot: '^src/cli/' }, { dependencyTypes: ['core'] }),
    createRule('idb-only-in-storage', { pathNot: '^src/storage/' }, { path: 'node_modules/idb/' }),
    createRule(
      'models-are-independent',
      { path: '^src/recommender/models/([^/]+)/' },
      { path: '^src/recommender/models/[^/]+/', pathNot: '^src/recommender/models/$1/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['svelte', 'import', 'default', 'types'] },
  },
};
