<script lang="ts">
  import type { ImportLog } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatChangeCounts } from './format-import.ts';
  import type { ImportFlow } from './import-flow.ts';

  const { flow, importLog, onclose }: { flow: ImportFlow; importLog: ImportLog; onclose: () => void } = $props();
  const { toasts } = useServices();

  function undoImport(): void {
    void toasts.showOutcome('The import was undone', flow.undo(importLog.id));
    onclose();
  }
</script>

<Dialog title="Undo this import?" {onclose}>
  <p>
    This takes back the import from {importLog.source} ({formatChangeCounts(importLog)}). Whatever you have rated or
    changed here since then stays.
  </p>
  {#snippet actions()}
    <Button onclick={onclose}>Keep it</Button>
    <Button variant="danger" onclick={undoImport}>Undo the import</Button>
  {/snippet}
</Dialog>
