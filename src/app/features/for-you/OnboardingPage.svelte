<script lang="ts">
  import Link from '../../components/Link.svelte';
  import { selectedKind } from '../../services/selected-kind.ts';
  import ElicitationPanel from '../elicitation/ElicitationPanel.svelte';
  import { countUsableRatings, TARGET_RATING_COUNT } from './rating-count.ts';

  const ratingCount = $derived(countUsableRatings());
</script>

<div class="stack">
  <header>
    <h1>Rate a few {selectedKind.vocabulary.items}.<br /><i>No one is watching.</i></h1>
    <p class="muted">
      Hushpick works out what you would love right here, with no account, and your ratings never leave this device. Have
      ratings elsewhere? <Link to="import">Bring them in</Link><span class="drop">
        , or drop the file on this page
      </span>.
    </p>
  </header>
  <ElicitationPanel>
    {#snippet toolbar()}
      <div class="progress cluster spread">
        <div>
          <p class="small">
            {ratingCount < TARGET_RATING_COUNT
              ? `${ratingCount} of ${TARGET_RATING_COUNT} rated`
              : `${ratingCount} rated: a good start`}
          </p>
          <div class="progress-dots" aria-hidden="true">
            {#each { length: TARGET_RATING_COUNT }, index (index)}<span class={{ completed: index < ratingCount }}
              ></span>{/each}
          </div>
        </div>
        <Link to="" state={{ welcome: false }} variant={ratingCount > 0 ? 'primary' : 'quiet'}>
          {ratingCount > 0 ? 'See my picks' : 'Skip for now'}
        </Link>
      </div>
    {/snippet}
  </ElicitationPanel>
</div>

<style>
  .stack {
    --gap: var(--space-5);
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-end;
    justify-content: space-between;
    gap: var(--space-3) var(--space-7);
  }

  i {
    color: var(--accent);
    font-weight: 320;
  }

  header p {
    max-width: 29rem;
  }

  @media (hover: none) {
    .drop {
      display: none;
    }
  }

  .progress {
    flex: 0 1 20rem;
  }

  .progress-dots {
    display: flex;
    gap: 3px;
    margin-top: 2px;
  }

  .progress-dots span {
    width: 0.75rem;
    height: 0.3rem;
    border-radius: 1rem;
    background: var(--line);
    transition: background var(--quick);
  }

  .progress-dots .completed {
    background: var(--star);
  }

  @media (width < 48rem) {
    .stack {
      --gap: var(--space-4);
    }

    header p {
      font-size: var(--text-sm);
    }

    .progress {
      flex-grow: 1;
    }
  }
</style>
