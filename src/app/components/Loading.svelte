<script lang="ts">
  const { label = 'Loading' }: { label?: string } = $props();
</script>

<p class="muted" role="status">{label}…</p>

<style>
  /* Most waits are over before this shows, so nothing flickers. */
  p {
    padding-block: var(--space-7);
    font: italic var(--text-lg) var(--serif);
    text-align: center;
    animation: appear 0s 250ms backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
