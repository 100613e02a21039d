<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount, formatPercent } from '../../../services/format.ts';
  import { preferences } from '../../../services/preferences.ts';
  import { createBarPlot } from '../components/bar-plot.ts';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { createEstimateColumns, toEstimateCells } from '../components/table.ts';
  import { interleavingTestRecords, type StoredInterleavingTest } from '../experiment-records.ts';
  import { countOutcomes, findWinnerIndex } from '../online/interleaving.ts';
  import { estimateWinProbability } from '../online/sequential-test.ts';

  const { test }: { test: StoredInterleavingTest } = $props();
  const { toasts } = useServices();
  const { models, rounds, ended } = $derived(test.value);
  const { wins, losses } = $derived(countOutcomes(rounds));
  const winner = $derived(models[findWinnerIndex(rounds) ?? NaN]);
  const title = $derived(
    `${models.join(' against ')}, ${new Date(Number(test.key)).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' })}`,
  );
  const bars = $derived([
    { label: models[0], winCount: wins, ...estimateWinProbability({ wins, losses }) },
    { label: models[1], winCount: losses, ...estimateWinProbability({ wins: losses, losses: wins }) },
  ]);

  function selectWinningModel(): void {
    const previousModel = preferences.model.value;
    void toasts.showOutcome(`Your picks now come from ${winner}`, preferences.model.set(winner), () =>
      preferences.model.set(previousModel),
    );
  }

  function deleteTest(): void {
    const { key, value } = test;
    void toasts.showOutcome('Blind test deleted', interleavingTestRecords.remove(key), () =>
      interleavingTestRecords.set(value, key),
    );
  }
</script>

<ChartPanel
  subtitle="Each model’s share of the pairs in which you preferred one pick. Lines are 95% intervals that hold however often you look."
  table={{
    title,
    columns: [
      { label: 'Model' },
      { label: 'Pairs won', format: String },
      ...createEstimateColumns('Share', formatPercent),
    ],
    rows: bars.map((bar) => [bar.label, bar.winCount, ...toEstimateCells(bar)]),
  }}
  exportTable={{
    title: 'Blind test',
    columns: ['Round', ...models.flatMap((model) => [`Pick of ${model}`, 'Worth'])].map((label) => ({ label })),
    rows: rounds.flatMap((pairs, roundIndex) =>
      pairs.map(({ picks: pairItems, worths: rewards }) => [
        roundIndex + 1,
        ...pairItems.flatMap(({ title }, modelIndex) => [title, rewards[modelIndex]]),
      ]),
    ),
  }}
  getPlotOptions={() => createBarPlot(bars, formatPercent, [1])}
>
  <Notice
    severity={winner ? 'success' : 'info'}
    title={winner ? `You prefer ${winner}` : ended ? 'No winner' : 'No winner yet'}
  >
    You preferred one pick in {wins + losses} of {formatCount(rounds.flat().length, 'pair')}, and the score is {wins} to {losses}.
    {#if winner}Between two equally good models, luck names a winner in at most one test in twenty.
    {:else}That could be luck. It does not show that they are equally good.{/if}
    {#snippet actions()}
      {#if winner && winner !== preferences.model.value}<Button small variant="primary" onclick={selectWinningModel}>
          Use {winner}
        </Button>{/if}
      <Button small variant="quiet" onclick={deleteTest}>Delete</Button>
    {/snippet}
  </Notice>
</ChartPanel>
