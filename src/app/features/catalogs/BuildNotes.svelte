<!-- @component Notes on what a catalog build omitted or assumed. -->
<script lang="ts">
  const { notes }: { notes: readonly string[] } = $props();
</script>

<ul class="small">
  {#each notes as note, index (index)}<li>{note}</li>{/each}
</ul>

<style>
  ul {
    margin: 0;
    padding-left: var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
