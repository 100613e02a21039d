<script lang="ts">
  import { DEMOGRAPHIC_CUTOFF_ENTRY_COUNT, type DemographicAttribute } from '../../../domain/context.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { useServices } from '../../services/context.ts';
  import { demographicRecords } from './context-state.ts';
  import OptionalSelect from './OptionalSelect.svelte';

  const { groupings, onclose }: { groupings: DemographicAttribute[]; onclose: () => void } = $props();
  const { toasts } = useServices();

  function setGroup(name: string, group = ''): void {
    demographicRecords
      .update((stored) => ({ ...stored, [name]: group }))
      .catch((error: unknown) => toasts.showError(error));
  }
</script>

<Dialog title="People like me" {onclose}>
  <p class="muted">
    Until you have rated a few things, your picks can start from what people like you enjoyed. Answer any or none. It
    stays on this device, counts for less with each rating, and not at all after {DEMOGRAPHIC_CUTOFF_ENTRY_COUNT}.
  </p>
  {#each groupings as { name, label, groups } (name)}
    <OptionalSelect
      {label}
      emptyLabel="Rather not say"
      options={groups.map((group) => ({ value: group, label: group }))}
      value={demographicRecords.get()?.[name]}
      onchange={(group) => setGroup(name, group)}
    />
  {/each}
  {#snippet actions()}<Button variant="primary" onclick={onclose}>Done</Button>{/snippet}
</Dialog>
