<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import EmptyState from '../../components/EmptyState.svelte';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import Page from '../../components/Page.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatCount, getVocabulary } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { getEntryItemId, recommendationClient } from '../../services/recommendations.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import RankedList from './RankedList.svelte';
  import UnmatchedLines from './UnmatchedLines.svelte';

  const { router } = useServices();
  const {
    source = 'saved',
    text = '',
    chosen: selectedIds = {},
  } = $derived<{ source?: string; text?: string; chosen?: Record<string, string> }>(router.state);

  const savedEntries = $derived(library.entries.filter(({ state }) => state === 'saved'));
  const savedIds = $derived(savedEntries.flatMap((entry) => getEntryItemId(entry) ?? []));
  const parsedListQuery = new LiveQuery(() =>
    source === 'pasted' ? recommendationClient.parseList(text, selectedKind.name) : undefined,
  );
  const pastedIds = $derived([
    ...(parsedListQuery.value?.ids ?? []),
    ...(parsedListQuery.value?.ambiguous.flatMap(({ line }) => selectedIds[line] || []) ?? []),
  ]);
</script>

<Page title="Rank a list" subtitle="Put any list in the order that you are most likely to enjoy it." narrow>
  <SegmentedControl
    label="List to rank"
    options={[
      { value: 'saved', label: 'Saved for later', count: savedEntries.length },
      { value: 'pasted', label: 'Paste a list' },
    ]}
    value={source}
    onchange={(source) => router.updateState({ source })}
  />
  {#if source === 'pasted'}
    <Field
      label="One {getVocabulary().item} a line"
      hint="Years help. Numbers and bullets are fine."
      error={parsedListQuery.error}
    >
      <textarea rows="6" spellcheck="false" bind:value={() => text, (text) => router.updateState({ text })}></textarea>
    </Field>
    {#if parsedListQuery.value && !parsedListQuery.error}
      <UnmatchedLines
        parsedList={parsedListQuery.value}
        {selectedIds}
        onselect={(line, id) => router.updateState({ chosen: { ...selectedIds, [line]: id } })}
      />
      {#if pastedIds.length > 0}<RankedList ids={pastedIds} />{/if}
    {/if}
  {:else if savedEntries.length === 0}
    <EmptyState icon={Bookmark} title="Nothing saved yet">
      Use the bookmark on any {getVocabulary().item} to save it for later, or import a list from another service.
    </EmptyState>
  {:else}
    {#if savedIds.length < savedEntries.length}
      <Notice>
        Not ranked: {formatCount(savedEntries.length - savedIds.length, 'saved title')} that this catalog has no match for.
      </Notice>
    {/if}
    <RankedList ids={savedIds} />
  {/if}
</Page>
