<script lang="ts">
  import Button from '../../components/Button.svelte';
  import DropZone from '../../components/DropZone.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useFeatureState } from '../../services/context.ts';
  import BuildStatus from './BuildStatus.svelte';
  import { catalogBuild } from './catalog-build.svelte.ts';
  import { CatalogDraft } from './catalog-draft.svelte.ts';
  import DraftFiles from './DraftFiles.svelte';
  import MultithreadingHint from './MultithreadingHint.svelte';
  import TableSettingsForm from './TableSettingsForm.svelte';

  const draft = useFeatureState(CatalogDraft);
  const isRunning = $derived(catalogBuild.progress !== undefined);

  /** The button that started the build has been unmounted, and may have been far down the page. */
  function focusStatus(statusElement: HTMLElement): void {
    void isRunning;
    if (document.activeElement === document.body) statusElement.focus();
  }
</script>

<Panel title="Add a catalog" subtitle="It is made on this device. No file is sent anywhere.">
  {#if isRunning || catalogBuild.outcome}
    <div tabindex="-1" {@attach focusStatus}><BuildStatus /></div>
  {/if}
  {#if isRunning}
    <p class="small muted">You can go on using Hushpick meanwhile. Just keep this tab open.</p>
  {:else}
    {#if draft.files.length === 0}<MultithreadingHint />{/if}
    <DropZone
      label={draft.files.length > 0 ? 'Add more files' : 'Drop files here'}
      hint="Downloads as they came, a CSV table of your own, or a .hushpick catalog"
      multiple
      onfiles={(files) => draft.add(files)}
    />
    {#if draft.files.length > 0}
      <DraftFiles {draft} />
      {#if draft.table}<TableSettingsForm {draft} table={draft.table} />{/if}
      {#if draft.errorMessage}<Notice severity="error">{draft.errorMessage}</Notice>{/if}
      <div class="cluster">
        <Button
          variant="primary"
          disabled={draft.isInspecting || draft.errorMessage !== undefined}
          onclick={() => draft.build()}
        >
          Build the catalog
        </Button>
        <Button variant="quiet" onclick={() => draft.clear()}>Start over</Button>
        <span class="small muted" role="status">{draft.isInspecting ? 'Checking the files…' : ''}</span>
      </div>
    {/if}
  {/if}
</Panel>
