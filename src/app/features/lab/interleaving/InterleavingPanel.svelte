<script lang="ts">
  import type { ModelName } from '../../../../domain/recommendation.ts';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import Link from '../../../components/Link.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { MODEL_DESCRIPTIONS } from '../../../services/model-descriptions.ts';
  import { preferences } from '../../../services/preferences.ts';
  import FieldGrid from '../components/FieldGrid.svelte';
  import { findRunningTest, interleavingTestRecords } from '../experiment-records.ts';
  import { startInterleavingTest } from '../interleaving-actions.ts';
  import InterleavingOutcome from './InterleavingOutcome.svelte';

  const SKIP_WELCOME_STATE = { welcome: false };

  const { availableModels }: { availableModels: ModelName[] } = $props();
  const { router, toasts } = useServices();

  let selectedModels = $state<ModelName[]>([preferences.model.value, 'popularity']);
  const resolveModel = (candidates: ModelName[], model: ModelName): ModelName =>
    candidates.includes(model) ? model : candidates[0];
  const firstModel = $derived(resolveModel(availableModels, selectedModels[0]));
  const otherModels = $derived(availableModels.filter((model) => model !== firstModel));
  const secondModel = $derived(resolveModel(otherModels, selectedModels[1]));
  const tests = $derived(interleavingTestRecords.all.toSorted((a, b) => Number(b.key) - Number(a.key)));

  function handleStart(): void {
    startInterleavingTest([firstModel, secondModel]).then(
      () => router.navigate('', SKIP_WELCOME_STATE),
      (error: unknown) => toasts.showError(error),
    );
  }
</script>

<Panel
  title="Blind test"
  subtitle="For you shows two models’ picks mixed together, with nothing to say whose is whose. Save or rate the ones you would choose."
>
  {#if findRunningTest()}
    <div><Link to="" state={SKIP_WELCOME_STATE} variant="primary">Go on with the test</Link></div>
  {:else}
    <FieldGrid>
      <Field label="One model" hint={MODEL_DESCRIPTIONS[firstModel]}>
        <select bind:value={() => firstModel, (model) => (selectedModels[0] = model)}>
          {#each availableModels as model (model)}<option>{model}</option>{/each}
        </select>
      </Field>
      <Field label="The other" hint={MODEL_DESCRIPTIONS[secondModel]}>
        <select bind:value={() => secondModel, (model) => (selectedModels[1] = model)}>
          {#each otherModels as model (model)}<option>{model}</option>{/each}
        </select>
      </Field>
    </FieldGrid>
    <div><Button variant="primary" onclick={handleStart}>Start a blind test</Button></div>
  {/if}
</Panel>
{#each tests as test (test.key)}<InterleavingOutcome {test} />{/each}
