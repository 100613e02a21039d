<!-- @component A title's viewings and private note. -->
<script lang="ts">
  import type { ItemMetadata } from '../../../domain/items.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import { library } from '../../services/library-instance.ts';
  import NoteEditor from './NoteEditor.svelte';
  import ViewingList from './ViewingList.svelte';

  const { work, entry: matchedEntry }: { work: ItemMetadata; entry?: Entry } = $props();
  // The library has a new entry before the engine has matched it.
  const entry = $derived(matchedEntry ?? library.findEntry(work));
</script>

<section class="stack" aria-label="Your diary">
  <ViewingList {work} {entry} />
  {#key library.profileId}<NoteEditor {work} {entry} />{/key}
</section>

<style>
  section {
    --gap: var(--space-4);
    max-width: 34rem;
  }
</style>
