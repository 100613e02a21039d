<script lang="ts">
  import Loading from '../../components/Loading.svelte';
  import Panel from '../../components/Panel.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import { library } from '../../services/library-instance.ts';
  import { countStoredRows } from './stored-data.ts';

  const COUNT_ROWS = [
    ['rated', 'Ratings', 'with their dates'],
    ['seen', 'Seen or read', ''],
    ['saved', 'Saved for later', ''],
    ['dismissed', 'Not interested', ''],
    ['removed', 'Removed titles', 'a code and the day, never the title, so that merges do not bring them back'],
    ['imports', 'Imports', 'from where and when; never the files, and your reviews only if you ask'],
    ['records', 'Settings and the like', 'saved searches, friends’ and guests’ tastes, and Lab results'],
    ['profiles', 'Profiles', ''],
  ] as const;

  const countsPromise = $derived(library.entries && countStoredRows(library.database));
</script>

<Panel title="What is stored">
  {#await countsPromise}
    <Loading />
  {:then counts}
    <dl>
      {#each COUNT_ROWS as [key, label, detail] (key)}
        <div>
          <dt>{label} <span class="small muted">{detail}</span></dt>
          <dd>{counts[key].toLocaleString('en')}</dd>
        </div>
      {/each}
      <div>
        <dt>Catalogs <span class="small muted">the things that can be recommended</span></dt>
        <dd>{engine.catalogs.registry.stored.length}</dd>
      </div>
    </dl>
  {:catch}
    <p>Hushpick cannot read this browser’s storage just now.</p>
  {/await}
  <p class="small muted">
    The browser also keeps the app, so that it works offline, and each tab’s Back button remembers its screens until the
    tab is closed. There are no cookies.
  </p>
</Panel>

<style>
  dl > div {
    display: flex;
    justify-content: space-between;
    gap: var(--space-4);
    padding-block: var(--space-2);
    border-bottom: 1px solid var(--line);
  }

  dt span {
    display: block;
  }

  dd {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
</style>
