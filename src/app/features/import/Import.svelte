<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import Page from '../../components/Page.svelte';
  import Panel from '../../components/Panel.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import { useFeatureState, useServices } from '../../services/context.ts';
  import FileSelectionStep from './FileSelectionStep.svelte';
  import { ImportFlow } from './import-flow.ts';
  import PreviewStep from './PreviewStep.svelte';
  import PromptStep from './PromptStep.svelte';
  import ResultStep from './ResultStep.svelte';

  const flow = useFeatureState(ImportFlow);
  const { fileDrops } = useServices();
  const { step } = $derived(flow);

  onMount(() => fileDrops.subscribe((files) => flow.start(files)));
  onMount(() => () => {
    // An unfinished import is retained until the user returns; a finished one is reset.
    if (flow.step.name === 'done' || flow.step.name === 'choosing') flow.reset();
  });
</script>

<Page
  title="Import"
  subtitle="Your files are read here, on this device. Reviews come in only if you ask, and personal details never do."
  narrow
>
  {#if flow.error}<Notice severity="error" title="Nothing was imported">{flow.error}</Notice>{/if}
  {#if step.name === 'choosing'}
    <FileSelectionStep {flow} />
  {:else if step.name === 'working'}
    <Panel>
      <ProgressBar label={step.progress.stage} fraction={step.progress.fraction} />
      <div><Button onclick={() => flow.reset()}>Cancel</Button></div>
    </Panel>
  {:else if step.name === 'asking'}
    <PromptStep {flow} question={step.question} />
  {:else if step.name === 'done'}
    <ResultStep {flow} readResult={step.parsedImport} changes={step.changes} importId={step.importId} />
  {:else}
    <PreviewStep {flow} readResult={step.parsedImport} changes={step.changes} isSaving={step.name === 'saving'} />
  {/if}
</Page>
