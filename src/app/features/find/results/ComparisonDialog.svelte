<script lang="ts">
  import type { ResultItem } from '../../../../domain/search.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatItemAttributes } from '../../../services/format-attributes.ts';
  import MatchReasons from './MatchReasons.svelte';

  const {
    items,
    onselect,
    onclose,
  }: { items: ResultItem[]; onselect: (item: ResultItem) => void; onclose: () => void } = $props();

  const factsByItem = $derived(items.map((item) => formatItemAttributes(item, Infinity)));
  const rows = $derived(
    engine.attributes.map((attribute) => {
      const cells = factsByItem.map((itemFacts) => itemFacts.find((fact) => fact.attribute === attribute)?.text);
      return { attribute, cells, differs: new Set(cells).size > 1 };
    }),
  );
  const identicalRows = $derived(
    rows.filter(({ attribute, differs, cells }) => !differs && cells[0] !== undefined && attribute.role !== 'kind'),
  );
</script>

<Dialog title="Side by side" wide {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and takes the initial focus from the last row) -->
  <div class="scroller" role="region" aria-label="Comparison" tabindex="0">
    <table>
      <thead>
        <tr>
          <td></td>{#each items as { id, work } (id)}<th scope="col">{work.title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows.filter(({ differs }) => differs) as { attribute, cells } (attribute.name)}
          <tr>
            <th scope="row" class="muted">{attribute.label}</th>
            {#each cells as cell, index (index)}<td class={{ muted: !cell }}>
                {cell ?? (attribute.role?.startsWith('series') ? 'None' : 'Not known')}
              </td>{/each}
          </tr>
        {/each}
        <tr>
          <th scope="row" class="muted">Your search</th>
          {#each items as item (item.id)}
            <td>
              <div class="stack">
                <MatchReasons reasons={item.reasons} />
                <Button small aria-label="Choose {item.work.title}" onclick={() => onselect(item)}>Choose</Button>
              </div>
            </td>
          {/each}
        </tr>
      </tbody>
    </table>
  </div>
  {#if identicalRows.length > 0}
    <p class="small muted">
      <strong>In common</strong><br />{identicalRows
        .map(({ attribute, cells }) => `${attribute.label}: ${cells[0]}`)
        .join(' · ')}
    </p>
  {/if}
</Dialog>

<style>
  .scroller {
    position: relative;
    overflow-x: auto;
  }

  thead th {
    min-width: 6rem;
    font: 500 1rem/1.3 var(--serif);
  }

  tbody :is(th, td) {
    font-weight: 400;
    vertical-align: top;
  }

  @media (width < 34rem) {
    table {
      font-size: var(--text-xs);
    }
  }

  td .stack {
    --gap: var(--space-2);
    align-items: flex-start;
  }
</style>
