<script lang="ts">
  import type { MatchedExport, MergeCounts } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Link from '../../components/Link.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatCount } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import MatchReviewNotice from '../match-review/MatchReviewNotice.svelte';
  import { focusPrimaryControl } from '../../components/focus.ts';
  import { formatChangeCounts } from './format-import.ts';
  import type { ImportFlow } from './import-flow.ts';
  import RowReport from './RowReport.svelte';
  import UndoImportDialog from './UndoImportDialog.svelte';

  interface Props {
    flow: ImportFlow;
    readResult: MatchedExport;
    changes: MergeCounts;
    importId?: string;
  }

  const { flow, readResult, changes, importId }: Props = $props();
  const importLog = $derived(library.imports.find(({ id }) => id === importId));
  const unknownCount = $derived(
    readResult.entries.filter(({ match, work: metadata }) => match.status === 'unknown' && metadata.kind !== 'series')
      .length,
  );
  let isUndoDialogOpen = $state(false);
</script>

<div {@attach focusPrimaryControl}>
  <Panel title="Saved to your library" subtitle={formatChangeCounts(changes) || 'It had all of this already.'}>
    <div class="cluster">
      <Link to="" state={{ welcome: false }} variant="primary">See my picks</Link>
      <Button onclick={() => flow.reset()}>Import more</Button>
      {#if importLog}<Button variant="quiet" onclick={() => (isUndoDialogOpen = true)}>Undo</Button>{/if}
    </div>
  </Panel>
</div>
<MatchReviewNotice />
{#if unknownCount > readResult.entries.length / 10}
  <Notice>
    This catalog lacks {formatCount(unknownCount, 'title')} of yours. They are kept, and count as soon as you open a catalog
    that has them.
    {#snippet actions()}<Link to="catalogs" variant="secondary">See catalogs</Link>{/snippet}
  </Notice>
{/if}
<RowReport {flow} {readResult} />
{#if isUndoDialogOpen && importLog}<UndoImportDialog
    {flow}
    {importLog}
    onclose={() => (isUndoDialogOpen = false)}
  />{/if}
