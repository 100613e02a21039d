<!-- @component Warnings and ambiguities for the user to review before committing the import. -->
<script lang="ts">
  import type { DateOrder, MatchedExport } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import type { ImportFlow } from './import-flow.ts';

  const ORDER_LABELS: Record<DateOrder, string> = {
    'day-first': 'Day first',
    'month-first': 'Month first',
    'year-first': 'Year first',
  };

  const { flow, readResult }: { flow: ImportFlow; readResult: MatchedExport } = $props();
  const ambiguousDate = $derived(readResult.ambiguousDates.at(0));
  const choices = $derived(ambiguousDate?.orders.map((order) => ORDER_LABELS[order].toLowerCase()).join(' or '));
  const fileErrors = $derived(readResult.unread.filter(({ expected }) => !expected));
</script>

{#if ambiguousDate}
  <Notice severity="warning" title="Is {ambiguousDate.example} {choices}?">
    Nothing in {ambiguousDate.file} shows which. Unless you say, such dates are left out.
    {#snippet actions()}
      {#each ambiguousDate.orders as dateOrder (dateOrder)}
        <Button small onclick={() => flow.applyOptions({ dateOrder })}>{ORDER_LABELS[dateOrder]}</Button>
      {/each}
    {/snippet}
  </Notice>
{/if}
{#if fileErrors.length > 0}
  <Notice severity="warning" title="Not every file could be read">
    {#each fileErrors.slice(0, 3) as { reason }, index (index)}<p>{reason}</p>{/each}
    {#if fileErrors.length > 3}<p>The rest are listed below.</p>{/if}
  </Notice>
{/if}
{#if readResult.cellNotices.length > 0}
  <Notice severity="warning" title="Some cells could not be read">
    {#each readResult.cellNotices.slice(0, 6) as notice, index (index)}<p>{notice}</p>{/each}
  </Notice>
{/if}
{#if readResult.encodingNotices.length > 0}
  <Notice title="Check the accented letters">
    {#each readResult.encodingNotices.slice(0, 3) as notice, index (index)}<p>{notice}</p>{/each}
  </Notice>
{/if}
