<script lang="ts">
  const { entries }: { entries: { label: string; colour: string; shape?: 'diamond' | 'ring' }[] } = $props();
</script>

<p class="cluster small muted" aria-hidden="true">
  {#each entries as { label, colour, shape } (label)}
    <span><i class={shape} style:color={colour}></i>{label}</span>
  {/each}
</p>

<style>
  p {
    --gap: var(--space-1) var(--space-4);
  }

  i {
    display: inline-block;
    width: 0.6rem;
    height: 0.6rem;
    margin-right: 0.4rem;
    border: 1.5px solid;
    border-radius: 50%;
    background: currentColor;
  }

  .ring {
    background: none;
  }

  .diamond {
    border-radius: 0;
    rotate: 45deg;
  }
</style>
