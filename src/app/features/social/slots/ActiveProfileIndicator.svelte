<!-- @component With several profiles, shows the active one on every screen, so that nobody rates in the wrong
     profile. -->
<script lang="ts">
  import Link from '../../../components/Link.svelte';
  import { library } from '../../../services/library-instance.ts';

  const profileName = $derived(library.profiles.find(({ id }) => id === library.profileId)?.name);
  let initialProfileId: string | undefined;

  // Reloading every tab clears the previous profile's in-memory state: searches, imports and undo functions.
  $effect(() => {
    if (library.isReady && (initialProfileId ??= library.profileId) !== library.profileId) location.reload();
  });
</script>

{#if library.profiles.length > 1}
  <p class="small muted" style:text-align="right">
    Profile: <strong>{profileName}</strong> · <Link to="people" aria-label="Switch profile">Switch</Link>
  </p>
{/if}
