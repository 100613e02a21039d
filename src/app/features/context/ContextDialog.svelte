<script lang="ts">
  import type { ContextSettings } from '../../../domain/context.ts';
  import { capitalizeFirst } from '../../../util/text.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatList, getVocabulary } from '../../services/format.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { contextClient, contextRecords, updateContextSettings } from './context-state.ts';
  import OptionalSelect from './OptionalSelect.svelte';
  import TemporalControls from './TemporalControls.svelte';

  const { settings, onclose }: { settings: ContextSettings; onclose: () => void } = $props();
  const { toasts } = useServices();
  const query = new LiveQuery(() => contextClient.getOptions());
  const instructions = $derived(`Open any ${getVocabulary().item} that you have rated and choose “Say more”`);

  const showError = (error: unknown): void => toasts.showError(error);
  const saveChanges = (changes: ContextSettings): Promise<void> => updateContextSettings(changes).catch(showError);
</script>

<Dialog title="Picks for the occasion" {onclose}>
  <QueryResult {query} loadingLabel="Looking at your library">
    {#snippet children(options)}
      {const ratedAspects = $derived(options.aspects.filter(({ count }) => count > 0))}
      <div class="stack">
        <OptionalSelect
          label="What is the occasion?"
          hint={options.contextTags.some(({ count }) => count > 0)
            ? 'The more titles you mark for it, the closer the picks follow them.'
            : `${instructions} to mark it as one for children, for a night alone, or for an occasion of your own.`}
          emptyLabel="Any"
          options={options.contextTags.map(({ mark, count }) => ({
            value: mark,
            label: count > 0 ? `${mark} (${count} marked)` : mark,
          }))}
          value={settings.mark}
          onchange={(mark) => saveChanges({ mark })}
        />
        {#if options.aspects.length > 0}
          <OptionalSelect
            label="Strong in"
            hint={ratedAspects.length > 0
              ? undefined
              : `${instructions} to rate its ${formatList(options.aspects.map(({ aspect }) => aspect))}.`}
            emptyLabel="Anything"
            options={ratedAspects.map(({ aspect, count }) => ({
              value: aspect,
              label: `${capitalizeFirst(aspect)} (${count} rated)`,
            }))}
            value={settings.aspect}
            onchange={(aspect) => saveChanges({ aspect })}
          />
        {/if}
        <TemporalControls {settings} {options} onchange={saveChanges} />
      </div>
    {/snippet}
  </QueryResult>
  {#snippet actions()}
    <Button variant="quiet" onclick={() => contextRecords.remove().catch(showError)}>Clear all</Button>
    <Button variant="primary" onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
