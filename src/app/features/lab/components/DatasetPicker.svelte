<!-- @component Selects the dataset and the models of an experiment. -->
<script lang="ts">
  import { MODEL_NAMES, type ModelName } from '../../../../domain/recommendation.ts';
  import Button from '../../../components/Button.svelte';
  import Disclosure from '../../../components/Disclosure.svelte';
  import DropZone from '../../../components/DropZone.svelte';
  import Field from '../../../components/Field.svelte';
  import { useServices } from '../../../services/context.ts';
  import { engine } from '../../../services/engine.svelte.ts';
  import { MODEL_DESCRIPTIONS } from '../../../services/model-descriptions.ts';
  import { experiments } from '../experiments.svelte.ts';
  import FieldGrid from './FieldGrid.svelte';

  const { fileDrops } = useServices();
  const { files, models } = $derived(experiments);

  $effect(() => fileDrops.subscribe((files) => experiments.setFiles(files)));

  function toggleModel(model: ModelName): void {
    const selectedModels = MODEL_NAMES.filter((name) => (models?.includes(name) ?? false) !== (name === model));
    experiments.models = selectedModels.length > 0 ? selectedModels : undefined;
  }
</script>

<div class="choice stack">
  {#if files.length > 0}
    <p class="cluster">
      <span>Data: <strong>{files.map(({ name }) => name).join(', ')}</strong></span>
      <Button small onclick={() => experiments.setFiles([])}>Use the catalog’s raters</Button>
    </p>
  {:else}
    <p>Data: the raters in <strong>{engine.info?.name}</strong></p>
  {/if}
  <Disclosure summary="Use another data set">
    <DropZone
      multiple
      label="Drop a data set"
      hint="Anything with ratings that a catalog can be built from, such as a MovieLens zip. It is not stored."
      onfiles={(files) => experiments.setFiles(files)}
    />
  </Disclosure>
  <Disclosure summary="Models: {models?.join(', ') ?? 'all'}">
    <fieldset>
      <legend class="small muted">Tick some to test just those. Without the hybrid, that is much quicker.</legend>
      <FieldGrid>
        {#each MODEL_NAMES as model (model)}
          <Field inline label={model} hint={MODEL_DESCRIPTIONS[model]}>
            <input type="checkbox" checked={models?.includes(model)} onchange={() => toggleModel(model)} />
          </Field>
        {/each}
      </FieldGrid>
    </fieldset>
  </Disclosure>
</div>

<style>
  .choice {
    --gap: var(--space-2);
  }

  strong {
    overflow-wrap: anywhere;
  }
</style>
