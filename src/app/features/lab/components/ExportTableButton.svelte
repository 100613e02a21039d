<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import { downloadCsv } from '../../../services/downloads.ts';
  import type { Table } from './table.ts';

  const { table }: { table: Table } = $props();
  const { toasts } = useServices();

  function exportTable(): void {
    const name = `lab-${table.title.toLowerCase().replace(/\W+/g, '-')}`;
    const rows = [table.columns.map(({ label }) => label), ...table.rows];
    downloadCsv(name, { format: 'table', rows }).catch((error: unknown) => toasts.showError(error));
  }
</script>

<Button small icon={Download} aria-label="Export: {table.title}" onclick={exportTable}>Export</Button>
