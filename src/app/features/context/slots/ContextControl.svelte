<!-- @component Context controls and, for a new user whose catalog has demographic groups, demographic controls. -->
<script lang="ts">
  import Sunset from '@lucide/svelte/icons/sunset';
  import { DEMOGRAPHIC_CUTOFF_ENTRY_COUNT } from '../../../../domain/context.ts';
  import Button from '../../../components/Button.svelte';
  import { library } from '../../../services/library-instance.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { preferences } from '../../../services/preferences.ts';
  import { contextClient, contextRecords, demographicRecords } from '../context-state.ts';

  const settings = $derived(contextRecords.get() ?? {});
  const groups = $derived(demographicRecords.get());
  const isActive = $derived(Object.values(settings).some(Boolean));
  let openDialog = $state<'occasion' | 'groups'>();

  const groupingsQuery = new LiveQuery(() => {
    const model = preferences.model.value;
    return model === 'demographic' || library.entries.length < DEMOGRAPHIC_CUTOFF_ENTRY_COUNT
      ? contextClient.getDemographicAttributes(model)
      : undefined;
  });
</script>

<Button small variant="quiet" icon={Sunset} aria-pressed={isActive} onclick={() => (openDialog = 'occasion')}>
  Occasion
</Button>
{#if groupingsQuery.value?.length}
  <Button small variant="quiet" aria-pressed={!!groups} onclick={() => (openDialog = 'groups')}>People like me</Button>
{/if}
{#if isActive}
  {#await import('../ActiveContextChips.svelte') then { default: ActiveContextChips }}<ActiveContextChips
      {settings}
    />{/await}
{/if}

{#if openDialog === 'occasion'}
  {#await import('../ContextDialog.svelte') then { default: ContextDialog }}
    <ContextDialog {settings} onclose={() => (openDialog = undefined)} />
  {/await}
{:else if openDialog === 'groups'}
  {#await import('../DemographicsDialog.svelte') then { default: DemographicsDialog }}
    <DemographicsDialog groupings={groupingsQuery.value ?? []} onclose={() => (openDialog = undefined)} />
  {/await}
{/if}
