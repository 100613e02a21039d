<script lang="ts">
  import type { ImportPrompt } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatCount } from '../../services/format.ts';
  import ColumnMappingForm from './ColumnMappingForm.svelte';
  import { focusPrimaryControl } from '../../components/focus.ts';
  import type { ImportFlow } from './import-flow.ts';

  const { flow, question }: { flow: Pick<ImportFlow, 'applyOptions' | 'reset'>; question: ImportPrompt } = $props();
</script>

{#snippet cancelButton()}<Button variant="quiet" onclick={() => flow.reset()}>Cancel</Button>{/snippet}

<div {@attach focusPrimaryControl}>
  {#if question.about === 'profile'}
    <Panel
      title="Whose profile?"
      subtitle="This export holds a whole household. Only the one that you choose is imported."
    >
      <div class="cluster">
        {#each question.profiles as { name, rows } (name)}
          <Button onclick={() => flow.applyOptions({ profile: name })}>
            {name} <span class="small muted">{formatCount(rows, 'row')}</span>
          </Button>
        {/each}
        {@render cancelButton()}
      </div>
    </Panel>
  {:else if question.about === 'unrated'}
    <Panel
      title="What kind of list is this?"
      subtitle="{question.file} has no ratings, and does not say what its titles are."
    >
      <div class="cluster">
        <Button onclick={() => flow.applyOptions({ unrated: 'seen' })}>Titles I have seen or read</Button>
        <Button onclick={() => flow.applyOptions({ unrated: 'saved' })}>Titles saved for later</Button>
        {@render cancelButton()}
      </div>
    </Panel>
  {:else}
    <Panel
      title="Which columns hold what?"
      subtitle="{question.file} is not an export that Hushpick knows. Check its guess."
    >
      <ColumnMappingForm
        rows={question.rows}
        inferredMapping={question.guess}
        onsubmit={(options) => flow.applyOptions(options)}
        {cancelButton}
      />
    </Panel>
  {/if}
</div>
