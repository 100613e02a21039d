import { expect, test } from 'vitest';
import { collectInputFiles } from '../../../src/cli/input-files.ts';
import type { AttackPlan } from '../../../src/domain/evaluation.ts';
import { runExperiment } from '../../../src/jobs/run-experiment.ts';
import { createTestPool } from '../../support/kernels.ts';

test.each(['push', 'nuke'] as const)(
  'fake users %s their target, and shilling detection reduces the shift',
  async (intent) => {
    const plan: AttackPlan = { kind: 'random', intent, share: 0.1, models: ['baseline'], top: 10, seed: 1 };
    const request = { pool: await createTestPool(), onProgress: () => undefined };
    const result = await runExperiment(await collectInputFiles(['data/starter']), { name: 'attack', plan }, request);
    const { data, fakes, fakeRatings, setAside, shifts } = result;
    expect(fakes).toBe(Math.ceil(0.1 * data.raters));
    expect(setAside.after - setAside.before).toBeGreaterThan(fakeRatings / 2);

    const direction = intent === 'push' ? 1 : -1;
    const [undefendedShift, defendedShift] = shifts.map(
      ({ before, after }) => direction * (after.stars! - before.stars!),
    );
    expect(shifts.map(({ defended }) => defended)).toEqual([false, true]);
    expect(direction * (shifts[0].before.place - shifts[0].after.place)).toBeGreaterThan(100);
    expect(undefendedShift).toBeGreaterThan(0.4);
    expect(defendedShift).toBeLessThan(undefendedShift / 2);
  },
);
