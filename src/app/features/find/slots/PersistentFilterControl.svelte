<!-- @component Persistent filters on For you, such as "never documentaries". -->
<script lang="ts">
  import Funnel from '@lucide/svelte/icons/funnel';
  import type { Constraint } from '../../../../domain/constraints.ts';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import { persistentFilters } from '../search-records.ts';

  const { toasts } = useServices();
  const constraints = $derived(persistentFilters.value);
  let isEditing = $state(false);

  function saveFilters(next: Constraint[]): void {
    persistentFilters.update(() => next).catch((error: unknown) => toasts.showError(error));
  }
</script>

<Button small variant="quiet" icon={Funnel} aria-pressed={constraints.length > 0} onclick={() => (isEditing = true)}>
  Filters
</Button>
{#if !isEditing && constraints.length > 0}
  {#await import('../filters/ConstraintChips.svelte') then { default: ConstraintChips }}
    <ConstraintChips {constraints} onchange={saveFilters} />
  {/await}
{/if}

{#if isEditing}
  {#await import('../filters/PersistentFilterDialog.svelte') then { default: PersistentFilterDialog }}
    <PersistentFilterDialog {constraints} onchange={saveFilters} onclose={() => (isEditing = false)} />
  {/await}
{/if}
