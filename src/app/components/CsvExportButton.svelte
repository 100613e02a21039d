<!-- @component Saves a list as CSV: for a spreadsheet or, where it has films, for Letterboxd. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { ListFormat, ListRow } from '../../domain/import.ts';
  import { useServices } from '../services/context.ts';
  import { formatCount } from '../services/format.ts';
  import Button from './Button.svelte';

  interface Props {
    /** Part of the file name, such as `watchlist`. */
    name: string;
    rows: readonly ListRow[];
    label?: string;
  }

  const { name, rows, label = 'Export' }: Props = $props();
  const { toasts } = useServices();
  let isDialogOpen = $state(false);

  async function saveCsv(format: ListFormat): Promise<void> {
    isDialogOpen = false;
    try {
      const { downloadCsv } = await import('../services/downloads.ts');
      const fileCount = await downloadCsv(name, { format, rows });
      if (fileCount > 1)
        toasts.show(`Saved as ${formatCount(fileCount, 'file')}, since Letterboxd takes 1 MB at a time`);
    } catch (error) {
      toasts.showError(error);
    }
  }

  function startExport(): void {
    if (rows.some(({ work, state }) => work.kind === 'film' && state !== 'dismissed')) isDialogOpen = true;
    else void saveCsv('spreadsheet');
  }
</script>

<Button small icon={Download} disabled={rows.length === 0} onclick={startExport}>{label}</Button>

{#if isDialogOpen}
  {#await import('./CsvFormatDialog.svelte') then { default: CsvFormatDialog }}
    <CsvFormatDialog {rows} onsave={saveCsv} onclose={() => (isDialogOpen = false)} />
  {/await}
{/if}
