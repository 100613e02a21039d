<!-- @component Names each title that an import or a restore changes, with its value before and after. -->
<script lang="ts">
  import { quickselect } from 'd3-array';
  import type { EntryChange } from '../../../domain/import.ts';
  import { formatTitleWithYear } from './format-import.ts';
  import { formatEntryChange } from './format-entry-change.ts';
  import { formatCount } from '../../services/format.ts';
  import Button from '../../components/Button.svelte';
  import Deferred from '../../components/Deferred.svelte';
  import ScrollableTable from './ScrollableTable.svelte';

  const PAGE_SIZE = 200;

  const collator = new Intl.Collator();

  const { changes }: { changes: EntryChange[] } = $props();
  let visibleCount = $state(PAGE_SIZE);
  const compareTitles = (a: EntryChange, b: EntryChange): number =>
    collator.compare(a.before.work.title, b.before.work.title);
  // Sorting all of a large import's changes would be a long task. The declared type of `quickselect`
  // wrongly limits its comparator to primitives.
  const rows = $derived(
    quickselect([...changes], visibleCount, 0, changes.length - 1, compareTitles as never)
      .slice(0, visibleCount)
      .sort(compareTitles)
      .map((change) => [formatTitleWithYear(change.before.work), ...formatEntryChange(change)]),
  );
</script>

{#if changes.length > 0}
  <Deferred><ScrollableTable label="Titles that change" header={['Title', 'Before', 'After']} {rows} /></Deferred>
  {#if changes.length > visibleCount}
    <div>
      <Button small variant="quiet" repeatable onclick={() => (visibleCount += PAGE_SIZE)}>
        Show more ({formatCount(changes.length - visibleCount, 'title')} left)
      </Button>
    </div>
  {/if}
{/if}
