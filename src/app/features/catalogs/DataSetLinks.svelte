<script lang="ts">
  import { DOWNLOADS } from '../../../domain/sources.ts';
  import ExternalLink from '../../components/ExternalLink.svelte';

  const DATA_SETS = [
    {
      ...DOWNLOADS.films,
      title: 'Films',
      publisher: 'GroupLens',
      description: 'MovieLens 32M: 87,585 films to 2023, and what 200,000 people thought of them.',
    },
    {
      ...DOWNLOADS.imdb,
      title: 'The newest films, with cast and crew',
      publisher: 'IMDb',
      description: 'Drop these in together with MovieLens. The first two bring the new films. For personal use only.',
    },
    {
      ...DOWNLOADS.books,
      title: 'Books',
      publisher: 'goodbooks-10k',
      description: '10,000 well-known books to 2017, with their authors and shelves.',
    },
  ];
</script>

<aside class="stack" aria-labelledby="downloads">
  <div class="stack">
    <h2 id="downloads">Get a bigger catalog</h2>
    <p class="small muted">
      Download the files from their makers, then drop them in as they are. This page cannot fetch them, because it never
      contacts another site.
    </p>
  </div>
  {#each DATA_SETS as { title, publisher, description, homepageUrl, files } (homepageUrl)}
    <section class="stack small">
      <h3>{title}</h3>
      <p class="muted">{description}</p>
      <ul class="plain-list">
        {#each files as { name, url } (url)}<li><ExternalLink href={url}>{name}</ExternalLink></li>{/each}
      </ul>
      <p class="muted">From {publisher}: <ExternalLink href={homepageUrl}>about and terms</ExternalLink></p>
    </section>
  {/each}
  <section class="stack small">
    <h3>Anything else</h3>
    <p class="muted">
      A CSV table with a row for each thing: homes, laptops, games. If people have rated them, add a second table with
      the columns user, item and rating.
    </p>
  </section>
</aside>

<style>
  div {
    --gap: var(--space-2);
  }

  section {
    --gap: var(--space-2);
    padding-top: var(--space-4);
    border-top: 1px solid var(--line);
  }

  li {
    padding-block: 0.125rem;
  }
</style>
