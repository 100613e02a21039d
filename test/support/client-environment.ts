import type { Environment } from 'vitest/runtime';

/** Node with the client build of Svelte, because `$effect` never runs in the server build. */
export default {
  name: 'client',
  viteEnvironment: 'client',
  setup: () => ({ teardown: () => undefined }),
} satisfies Environment;
