<script lang="ts">
  import type { ImportPreview, MatchedExport } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Checkbox from '../../components/Checkbox.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatCount } from '../../services/format.ts';
  import { focusPrimaryControl } from '../../components/focus.ts';
  import EntryChangeList from './EntryChangeList.svelte';
  import { formatChangeCounts, formatStateCounts } from './format-import.ts';
  import type { ImportFlow } from './import-flow.ts';
  import ImportWarnings from './ImportWarnings.svelte';
  import RowReport from './RowReport.svelte';

  interface Props {
    flow: ImportFlow;
    readResult: MatchedExport;
    changes: ImportPreview;
    isSaving: boolean;
  }

  const { flow, readResult, changes, isSaving }: Props = $props();
  const changeCount = $derived(changes.added + changes.updated);
  const viewingCount = $derived(readResult.entries.reduce((count, { viewings = [] }) => count + viewings.length, 0));
  const noteCount = $derived(readResult.entries.filter(({ note }) => note).length);
</script>

<div {@attach focusPrimaryControl}>
  <Panel
    title="{formatCount(readResult.entries.length, 'title')} from {readResult.services.join(', ')}"
    subtitle={formatStateCounts(readResult.entries)}
  >
    <ImportWarnings {flow} {readResult} />
    {#if viewingCount > 0}<p>With {formatCount(viewingCount, 'date')} for your diary.</p>{/if}
    {#if readResult.hasReviews}
      <Checkbox
        label="Keep my reviews as private notes"
        hint="{flow.includesReviews
          ? `Found ${formatCount(noteCount, 'note')}. `
          : ''}A note that you wrote here is never replaced."
        checked={flow.includesReviews}
        disabled={isSaving}
        onchange={(includesReviews) => flow.applyOptions({ includesReviews })}
      />
    {/if}
    {#if changes.added < readResult.entries.length || changeCount === 0}
      <p role="status">
        {changeCount === 0 ? 'There is nothing new to import.' : `In your library: ${formatChangeCounts(changes)}.`}
        {#if changes.unchanged > 0}You already have {formatCount(changes.unchanged, 'title')} just so.{/if}
        {#if changes.kept > 0}For {formatCount(changes.kept, 'title')}, your library’s later word stays.{/if}
      </p>
    {/if}
    <EntryChangeList changes={changes.changedEntries} />
    <div class="cluster">
      {#if changeCount > 0}
        <Button variant="primary" disabled={isSaving} onclick={() => flow.commit()}>
          {isSaving ? 'Saving…' : `Import ${formatCount(changeCount, 'title')}`}
        </Button>
      {/if}
      <Button variant={changeCount > 0 ? 'quiet' : 'secondary'} disabled={isSaving} onclick={() => flow.reset()}>
        {changeCount > 0 ? 'Cancel' : 'Choose other files'}
      </Button>
    </div>
  </Panel>
</div>
<RowReport {flow} {readResult} />
