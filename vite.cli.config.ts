import { readFile } from 'node:fs/promises';
import { defineConfig, type Plugin } from 'vite';

const onnxRuntime: Plugin = {
  name: 'onnx-runtime',
  async generateBundle() {
    const source = await readFile('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm');
    this.emitFile({ type: 'asset', fileName: 'onnx-runtime.wasm', source });
  },
};

// Packages are bundled in, so the installed command line depends on Node alone.
export default defineConfig({
  publicDir: false,
  plugins: [onnxRuntime],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist/cli',
    license: { fileName: 'licences.txt' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: { hushpick: 'src/cli/main.ts' },
      // Every chunk stays beside the entry, so that paths relative to a module mean the same in all of them.
      output: { chunkFileNames: '[name]-[hash].js', postBanner: '#!/usr/bin/env node' },
    },
  },
});
