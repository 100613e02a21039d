// Compiles src/kernels/*.ts, whose exports are the kernels, into one WebAssembly module for each set of features.
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const SOURCES = 'src/kernels';
const OUTPUT = 'dist/kernels';

const VARIANTS = {
  plain: [],
  fma: ['--enable', 'relaxed-simd'],
  'plain-shared': ['--enable', 'threads', '--sharedMemory', '--maximumMemory', '65536'],
  'fma-shared': ['--enable', 'threads,relaxed-simd', '--sharedMemory', '--maximumMemory', '65536'],
};

const OPTIONS = `--optimizeLevel 3 --shrinkLevel 0 --noAssert --runtime stub --enable simd --use abort=
  --importMemory --noExportMemory --initialMemory 1 --disableWarning 112 --disableWarning 201`.split(/\s+/);

const entries = readdirSync(SOURCES)
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => `${SOURCES}/${name}`);

const DATA_SECTION = 11;

/**
 * Static data would lie where the heap does, and each new thread would write it again.
 * @param {Uint8Array} module
 */
function hasStaticData(module) {
  // After the header, each section is an id, a length in LEB128, and that many bytes.
  for (let offset = 8; offset < module.length;) {
    if (module[offset++] === DATA_SECTION) return true;
    let length = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) length += ((byte = module[offset++]) & 127) << shift;
    offset += length;
  }
  return false;
}

mkdirSync(OUTPUT, { recursive: true });
for (const [variant, features] of Object.entries(VARIANTS)) {
  const { error } = await asc.main([...entries, ...OPTIONS, ...features, '--outFile', `${OUTPUT}/${variant}.wasm`], {
    stderr: process.stderr,
    writeFile(path, contents) {
      if (hasStaticData(/** @type {Uint8Array} */ (contents))) {
        throw new Error('A kernel uses static data: an array, a string, or a Math function with a table.');
      }
      // A test that is starting must never read half a module.
      writeFileSync(`${path}.${process.pid}`, contents);
      renameSync(`${path}.${process.pid}`, path);
    },
  });
  if (error) process.exit(1);
}
