<script lang="ts">
  import type { ModelName } from '../../../../domain/recommendation.ts';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatPercent } from '../../../services/format.ts';
  import { setBanditEnabled } from '../bandit-actions.ts';
  import { createBarPlot } from '../components/bar-plot.ts';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { banditRecords } from '../experiment-records.ts';
  import { estimateBestArmProbabilities, getAvailableArms } from '../online/bandit.ts';

  const { availableModels }: { availableModels: ModelName[] } = $props();
  const { toasts } = useServices();
  const banditState = $derived(banditRecords.get());
  const arms = $derived(getAvailableArms(availableModels, banditState?.arms ?? []));
  const selectionProbabilities = $derived(estimateBestArmProbabilities(arms, Math.random));

  function toggleBandit(isEnabled: boolean): void {
    void toasts.showOutcome(
      isEnabled ? 'The models now take turns on For you' : 'For you uses your own model again',
      setBanditEnabled(isEnabled),
    );
  }

  function resetBandit(): void {
    const previous = banditState;
    void toasts.showOutcome('The turns are off, and forgotten', banditRecords.remove(), () =>
      banditRecords.update(() => previous),
    );
  }
</script>

<Panel
  title="Let it find your blend"
  subtitle="The models take turns at making For you, and those whose picks you save or rate well get more turns. This is a Thompson-sampling bandit."
>
  <div class="cluster spread">
    <Field inline label="Let the models take turns">
      <input
        type="checkbox"
        checked={Boolean(banditState?.turn)}
        onchange={({ currentTarget }) => toggleBandit(currentTarget.checked)}
      />
    </Field>
    {#if banditState}<Button small variant="quiet" onclick={resetBandit}>Forget what it learned</Button>{/if}
  </div>
</Panel>
{#if banditState}
  <ChartPanel
    subtitle="Each model’s chance of the next turn, which is the chance that it suits you best. A turn ends after five answers or half an hour."
    table={{
      title: 'Your blend',
      columns: [
        { label: 'Model' },
        { label: 'Hits', format: String },
        { label: 'Misses', format: String },
        { label: 'Chance of a turn', format: formatPercent },
      ],
      rows: arms.map(({ model, hits, misses }, index) => [model, hits, misses, selectionProbabilities[index]]),
    }}
    getPlotOptions={() =>
      createBarPlot(
        arms.map(({ model }, index) => ({ label: model, value: selectionProbabilities[index] })),
        formatPercent,
        [1],
      )}
  />
{/if}
