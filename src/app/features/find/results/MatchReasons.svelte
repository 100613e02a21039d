<!-- @component The constraints that a result satisfies and violates, and other reasons for its rank. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Sparkle from '@lucide/svelte/icons/sparkle';
  import X from '@lucide/svelte/icons/x';
  import type { ResultReason } from '../../../../domain/search.ts';

  const REASON_GROUPS = [
    { kinds: ['misses'], name: 'Misses', icon: X },
    { kinds: ['meets'], name: 'Meets', icon: Check },
    { kinds: ['similar', 'strength'], name: 'Also', icon: Sparkle },
  ];

  /**
   * Every result satisfies every hard constraint, so a longer list would repeat on each result. It is replaced by a
   * count.
   */
  const MAX_LISTED_HARD_COUNT = 4;

  const { reasons, inline = false }: { reasons: ResultReason[]; inline?: boolean } = $props();
  const hardConstraintCount = $derived(reasons.filter(({ isHard }) => isHard).length);
  const visibleReasons = $derived(
    hardConstraintCount > MAX_LISTED_HARD_COUNT
      ? [
          ...reasons.filter(({ isHard }) => !isHard),
          { kind: 'meets', text: `All ${hardConstraintCount} things you asked for` },
        ]
      : reasons,
  );
</script>

{#if reasons.length > 0}
  <div class={['small', { cluster: inline }]}>
    {#each REASON_GROUPS as { kinds, name, icon: Icon } (name)}
      {const texts = $derived(visibleReasons.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text))}
      {#if texts.length > 0}
        <p class={kinds[0]}>
          <Icon size={14} /><span><span class="visually-hidden">{name}:</span> {texts.join(' · ')}</span>
        </p>
      {/if}
    {/each}
  </div>
{/if}

<style>
  div {
    --gap: 0 var(--space-4);
  }

  p {
    display: flex;
    gap: 0.3rem;
    color: var(--muted);
    overflow-wrap: anywhere;

    :global(svg) {
      margin-top: 0.22rem;
    }
  }

  .meets {
    color: var(--accent);
  }

  .misses {
    color: var(--danger);
  }
</style>
