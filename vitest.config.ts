import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

const RUNE_TESTS = 'test/unit/**/*.svelte.test.ts';

export default defineConfig({
  plugins: [svelte()],
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['test/unit/**/*.test.ts'], exclude: [RUNE_TESTS] } },
      {
        extends: true,
        resolve: { conditions: ['browser'] },
        test: { name: 'runes', include: [RUNE_TESTS], environment: './test/support/client-environment.ts' },
      },
    ],
  },
});
