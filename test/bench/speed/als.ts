// Times an ALS epoch in Chromium and in the `implicit` package, on the same problem with the same initial factors.
import { createReadStream, createWriteStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Random } from '../../../src/math/random.ts';
import { withBenchPage } from '../support/bench-page.ts';
import { findPython, runPython } from '../support/python.ts';
import { PROBLEM } from './als/problem.ts';
import { readSource } from '../support/read-source.ts';
import { computeQuantile } from '../support/statistics.ts';

const MIN_SPEEDUP = 4.5;
const LOSS_TOLERANCE = 0.001;

const [path] = process.argv.slice(2);

const computeMedian = (values: number[]) => computeQuantile(values, 0.5);

/** Runs the product's kernels and pool on the arrays in `directory`, and writes the factors there. */
function runInChromium(directory: string, threadCount: number): Promise<number[]> {
  return withBenchPage(
    new URL('als', import.meta.url),
    (page) => page.evaluate(`runAls(${threadCount})`),
    (request, response) => {
      const file = join(directory, basename(request.url!));
      if (request.method === 'PUT') request.pipe(createWriteStream(file)).on('close', () => response.end());
      else
        createReadStream(file)
          .on('error', () => response.writeHead(404).end())
          .pipe(response);
    },
  );
}

const python = findPython();
const { items, ratings } = await readSource([path]);
const random = new Random(1);
const initialFactors = Float32Array.from(
  { length: items.ids.length * PROBLEM.factorCount },
  () => 0.01 * random.nextNormal(),
);
const directory = mkdtempSync(join(tmpdir(), 'hushpick-bench-'));
try {
  const { indptr, indices, values } = ratings;
  for (const [name, array] of Object.entries({ indptr, indices, values, initialFactors }))
    writeFileSync(join(directory, name), array);
  console.log(
    `${indices.length} ratings, ${PROBLEM.factorCount} factors, ${PROBLEM.stepCount} conjugate-gradient steps.`,
  );
  console.log(`The median of ${PROBLEM.epochCount} epochs, and the loss after them as implicit computes it:`);

  const rows = [];
  for (const threadCount of [1, 2]) {
    const medianSeconds = computeMedian(await runInChromium(directory, threadCount));
    const peer = runPython(python, 'implicit_als.py', {
      ...PROBLEM,
      directory,
      threadCount,
    });
    const speedup = computeMedian(peer.seconds) / medianSeconds;
    if (speedup < MIN_SPEEDUP || !(Math.abs(peer.hushpickLoss / peer.loss - 1) < LOSS_TOLERANCE)) process.exitCode = 1;
    rows.push({
      threads: threadCount,
      'Hushpick, s': +medianSeconds.toFixed(3),
      [`implicit ${peer.version}, s`]: +computeMedian(peer.seconds).toFixed(3),
      'times as fast': +speedup.toFixed(2),
      'Hushpick loss': +peer.hushpickLoss.toPrecision(6),
      'implicit loss': +peer.loss.toPrecision(6),
    });
  }
  console.table(rows);
  if (process.exitCode) console.error(`Missed: the same loss, at least ${MIN_SPEEDUP} times as fast.`);
} finally {
  rmSync(directory, { recursive: true });
}
