<script lang="ts">
  import type { RerankWeights } from '../../../domain/recommendation.ts';
  import Slider from '../../components/Slider.svelte';
  import { useServices } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { preferences } from '../../services/preferences.ts';

  const SLIDERS = [
    { name: 'novelty', minLabel: 'Familiar', maxLabel: 'Adventurous' },
    { name: 'diversity', minLabel: 'Focused', maxLabel: 'Varied' },
  ] as const;

  let { weights = $bindable() }: { weights: RerankWeights } = $props();
  const { toasts } = useServices();
  // A table without ratings or votes has no popularity data.
  const hasPopularity = $derived(
    engine.info?.raterCount !== 0 || engine.attributes.some(({ role }) => role === 'votes'),
  );
  /** Overrides `weights` until it is stored, because each earlier save resets `weights` to an older value. */
  let unsavedWeights = $state.raw<RerankWeights>();
  const displayedWeights = $derived(unsavedWeights ?? weights);

  async function saveWeights(): Promise<void> {
    const savedWeights = displayedWeights;
    await preferences.rerankWeights.set(savedWeights).catch((error) => toasts.showError(error));
    if (unsavedWeights === savedWeights) unsavedWeights = undefined;
  }
</script>

<div class="sliders">
  {#each SLIDERS.filter(({ name }) => hasPopularity || name !== 'novelty') as { name, minLabel, maxLabel } (name)}
    <Slider
      {minLabel}
      {maxLabel}
      value={displayedWeights[name]}
      oninput={({ currentTarget }) =>
        (weights = unsavedWeights = { ...displayedWeights, [name]: currentTarget.valueAsNumber })}
      onchange={saveWeights}
    />
  {/each}
</div>

<style>
  .sliders {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
    gap: var(--space-3) 2.5rem;
  }
</style>
