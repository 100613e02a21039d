<script lang="ts">
  import QueryResult from '../../components/QueryResult.svelte';
  import { useServices } from '../../services/context.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { MODEL_DESCRIPTIONS } from '../../services/model-descriptions.ts';
  import { preferences } from '../../services/preferences.ts';
  import { recommendationClient } from '../../services/recommendations.ts';

  const { toasts } = useServices();
  const modelsQuery = new LiveQuery(() => recommendationClient.getModelNames());
</script>

<QueryResult query={modelsQuery} loadingLabel="Opening the catalog">
  {#snippet children(names)}
    {const selectedModel = $derived(names.includes(preferences.model.value) ? preferences.model.value : 'hybrid')}
    <fieldset class="stack">
      <legend class="visually-hidden">Model</legend>
      {#each names as name (name)}
        <label>
          <input
            type="radio"
            name="model"
            checked={name === selectedModel}
            onchange={() => toasts.showOutcome(`Your picks now come from ${name}`, preferences.model.set(name))}
          />
          <span>{MODEL_DESCRIPTIONS[name]} <code>{name}</code></span>
        </label>
      {/each}
    </fieldset>
  {/snippet}
</QueryResult>

<style>
  fieldset {
    --gap: var(--space-3);
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  code {
    white-space: nowrap;
  }
</style>
