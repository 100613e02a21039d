<script lang="ts">
  import type { ImportLog } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Panel from '../../components/Panel.svelte';
  import { library } from '../../services/library-instance.ts';
  import { formatChangeCounts } from './format-import.ts';
  import type { ImportFlow } from './import-flow.ts';
  import UndoImportDialog from './UndoImportDialog.svelte';

  const { flow }: { flow: ImportFlow } = $props();
  const imports = $derived(library.imports.toSorted((a, b) => b.importedAt - a.importedAt));
  const dateFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  let importToUndo = $state.raw<ImportLog>();
</script>

{#if imports.length > 0}
  <Panel title="Past imports">
    <ul class="plain-list stack">
      {#each imports as importLog (importLog.id)}
        <li class="cluster spread">
          <div>
            <p><strong>{importLog.source}</strong></p>
            <p class="small muted">{dateFormat.format(importLog.importedAt)} · {formatChangeCounts(importLog)}</p>
          </div>
          <Button small onclick={() => (importToUndo = importLog)}>Undo</Button>
        </li>
      {/each}
    </ul>
  </Panel>
{/if}
{#if importToUndo}<UndoImportDialog {flow} importLog={importToUndo} onclose={() => (importToUndo = undefined)} />{/if}
