<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Link from '../../../components/Link.svelte';
  import { library } from '../../../services/library-instance.ts';

  const MIN_ENTRY_COUNT = 20;
</script>

{#if library.lockStatus === 'off' && library.entries.length >= MIN_ENTRY_COUNT}
  <Link to="lock" class="button quiet compact"><Lock size={16} />Lock your library</Link>
{/if}
