import { setImmediate as flushTasks } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { engine } from '../../../../src/app/services/engine.svelte.ts';
import { LiveQuery } from '../../../../src/app/services/live-query.svelte.ts';

vi.mock('../../../../src/app/services/engine.svelte.ts', () => {
  const engine = $state({ revision: 0 });
  return { engine };
});

/** The test settles each of `requests`. An empty `input.text` skips the request. */
async function createQuery() {
  const input = $state({ text: 'a' });
  const requests: (PromiseWithResolvers<string> & { text: string })[] = [];
  let query!: LiveQuery<string>;
  const destroy = $effect.root(() => {
    query = new LiveQuery(() => {
      if (!input.text) return undefined;
      requests.push({ text: input.text, ...Promise.withResolvers<string>() });
      return requests.at(-1)!.promise;
    });
  });
  onTestFinished(destroy);
  await flushTasks();
  return { input, requests, query, destroy };
}

async function applyChange(change: () => unknown) {
  change();
  await flushTasks();
}

describe('LiveQuery', () => {
  it('reruns when engine.revision changes, and retains the value while pending', async () => {
    const { requests, query } = await createQuery();
    await applyChange(() => requests[0].resolve('first'));
    expect([query.value, query.pending]).toEqual(['first', false]);
    await applyChange(() => engine.revision++);
    expect([query.value, query.pending]).toEqual(['first', true]);
    await applyChange(() => requests[1].resolve('second'));
    expect([query.value, query.pending]).toEqual(['second', false]);
  });

  it('coalesces changes during a request into one rerun with the latest input', async () => {
    const { input, requests } = await createQuery();
    for (const text of ['b', 'c', 'd']) await applyChange(() => (input.text = text));
    expect(requests).toHaveLength(1);
    await applyChange(() => requests[0].resolve('stale'));
    expect(requests.map(({ text }) => text)).toEqual(['a', 'd']);
  });

  it('reports an error unless its request is stale, and clears it on success', async () => {
    const { input, requests, query } = await createQuery();
    await applyChange(() => (input.text = 'b'));
    await applyChange(() => requests[0].reject(new Error('stale error')));
    expect([query.error, query.pending]).toEqual([undefined, true]);
    await applyChange(() => requests[1].reject(new Error('current error')));
    expect([query.error, query.pending]).toEqual(['current error', false]);
    await applyChange(() => (input.text = 'c'));
    await applyChange(() => requests[2].resolve('result'));
    expect([query.value, query.error]).toEqual(['result', undefined]);
  });

  it('clears the value when the request is skipped', async () => {
    const { input, requests, query } = await createQuery();
    await applyChange(() => requests[0].resolve('first'));
    await applyChange(() => (input.text = ''));
    expect([query.value, query.pending]).toEqual([undefined, false]);
  });

  it('does not rerun after its effect is destroyed', async () => {
    const { input, requests, destroy } = await createQuery();
    await applyChange(() => (input.text = 'b'));
    destroy();
    await applyChange(() => requests[0].resolve('first'));
    expect(requests).toHaveLength(1);
  });
});
