<!-- @component Defers rendering `children` to a separate frame, one instance per frame, so that a full screen is
     not one long task. -->
<script lang="ts" module>
  import { waitForNextFrame } from './next-frame.ts';

  let queue: Promise<unknown> = Promise.resolve();

  const waitForOwnFrame = (): Promise<unknown> => (queue = queue.then(waitForNextFrame));
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

{#await waitForOwnFrame() then}{@render children()}{/await}
