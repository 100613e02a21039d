<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { SharingPreview, SharingSettings } from '../../../../domain/social.ts';
  import { normalizeText } from '../../../../util/text.ts';
  import Disclosure from '../../../components/Disclosure.svelte';
  import { formatCount, formatPercent } from '../../../services/format.ts';

  const ROW_HEIGHT_REM = 2.5;
  const MAX_VISIBLE_ROW_COUNT = 9;

  interface Props {
    preview: SharingPreview;
    sharing: SharingSettings;
    onexclude: (row: SharingPreview['rows'][number], isExcluded: boolean) => void;
  }

  const { preview, sharing, onexclude }: Props = $props();
  let searchText = $state('');
  const rows = $derived.by(() => {
    const normalizedText = normalizeText(searchText.trim());
    return normalizedText === ''
      ? preview.rows
      : preview.rows.filter(({ title }) => normalizeText(title).includes(normalizedText));
  });
  const includedCount = $derived(preview.rows.filter(({ matchedKeys }) => matchedKeys.length === 0).length);
</script>

<ul aria-label="In the file">
  <li>The name “{sharing.name}”, and a random number that is the same in all your files.</li>
  <li>
    {formatCount(includedCount, 'title')}, with what you said of each, as listed below. No dates, and nothing set aside.
  </li>
  {#if preview.unclassifiedCount > 0}
    <li>
      Not {formatCount(preview.unclassifiedCount, 'other title')}, which this catalog cannot show to be outside what you
      left out.
    </li>
  {/if}
  <li>That it {sharing.mayPassOn ? 'may' : 'may not'} be passed on.</li>
  {#each preview.forwardedContacts as { name, path, trust, titleCount }, index (index)}
    <li>
      {name}’s {formatCount(titleCount, 'title')}, and that {path[0] ? `${path[0]} trusts` : 'you trust'} them {formatPercent(
        trust,
      )}.
    </li>
  {/each}
</ul>

{#if preview.rows.length > 0}
  <input
    type="search"
    aria-label="Find a title in the file"
    placeholder="Find a title to leave out"
    bind:value={searchText}
  />
  <div class="box" role="group" aria-label="Titles in the file">
    <VList
      data={rows}
      getKey={({ keys }) => keys[0]}
      style="height: {ROW_HEIGHT_REM * Math.min(rows.length, MAX_VISIBLE_ROW_COUNT)}rem"
    >
      {#snippet children(row)}
        <label class="small" style:min-height="{ROW_HEIGHT_REM}rem">
          <input
            type="checkbox"
            checked={row.matchedKeys.length === 0}
            onchange={({ currentTarget }) => onexclude(row, !currentTarget.checked)}
          />
          <span class="title">{row.title}</span>
          <span class="summary muted">{row.summary}</span>
        </label>
      {/snippet}
    </VList>
    {#if rows.length === 0}<p class="none small muted">No such title is in the file.</p>{/if}
  </div>
{/if}

<Disclosure summary="Read the file itself">
  <div class="box">
    <VList
      data={preview.text.split('\n')}
      style="height: 18rem"
      role="region"
      aria-label="The file’s text"
      tabindex={0}
    >
      {#snippet children(line)}<code>{line}</code>{/snippet}
    </VList>
  </div>
</Disclosure>

<style>
  ul {
    padding-left: var(--space-5);
    overflow-wrap: anywhere;
  }

  .box {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding-inline: var(--space-3);
    overflow-wrap: anywhere;
  }

  label:not(:has(:checked)) span {
    color: var(--muted);
    text-decoration: line-through;
  }

  .title {
    flex: 1;
  }

  .summary {
    max-width: 45%;
    text-align: right;
  }

  .none {
    padding: var(--space-3);
  }

  code {
    display: block;
    padding: var(--space-1) var(--space-3);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
  }
</style>
