<!-- @component The lines of a pasted list that are not ranked, and why. -->
<script lang="ts">
  import type { ParsedList } from '../../../matching/pasted-list.ts';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import { formatCount, formatKindLabel } from '../../services/format.ts';

  const PAGE_SIZE = 20;

  interface Props {
    parsedList: ParsedList;
    /** The item id that the user selected for each ambiguous line. */
    selectedIds: Record<string, string>;
    onselect: (line: string, id: string) => void;
  }

  const { parsedList, selectedIds, onselect }: Props = $props();
  let visibleCount = $state(PAGE_SIZE);
  const hasMore = $derived(Math.max(parsedList.unmatched.length, parsedList.ambiguous.length) > visibleCount);
</script>

{#if parsedList.unmatched.length > 0}
  <Notice severity="warning" title="{formatCount(parsedList.unmatched.length, 'line')} not recognised">
    <ul>
      {#each parsedList.unmatched.slice(0, visibleCount) as line (line)}<li>{line}</li>{/each}
    </ul>
  </Notice>
{/if}
{#each parsedList.ambiguous.slice(0, visibleCount) as { line, candidates } (line)}
  <Field label="Which one is “{line}”?">
    <select value={selectedIds[line] ?? ''} onchange={({ currentTarget }) => onselect(line, currentTarget.value)}>
      <option value="">Leave it out</option>
      {#each candidates as { id, work } (id)}
        <option value={id}>
          {[work.title, formatKindLabel(work.kind), work.year, work.creators?.[0]].filter(Boolean).join(', ')}
        </option>
      {/each}
    </select>
  </Field>
{/each}
{#if hasMore}
  <div><Button small onclick={() => (visibleCount += PAGE_SIZE)}>Show more unranked lines</Button></div>
{/if}

<style>
  ul {
    padding-left: var(--space-4);
  }
</style>
