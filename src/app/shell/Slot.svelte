<script lang="ts" generics="Name extends keyof SlotProps">
  import { loadSlot } from './load-slot.ts';
  import type { SlotProps } from './slots.ts';

  const { name, props }: { name: Name; props: SlotProps[Name] } = $props();
</script>

{#await loadSlot(name) then extensions}
  {#each extensions as Extension (Extension)}<Extension {...props} />{/each}
{/await}
