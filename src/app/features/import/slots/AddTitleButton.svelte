<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../../components/Button.svelte';
  import AddTitleDialog from '../AddTitleDialog.svelte';

  let isDialogOpen = $state(false);
</script>

<Button small icon={Plus} onclick={() => (isDialogOpen = true)}>Add a title</Button>
{#if isDialogOpen}<AddTitleDialog onclose={() => (isDialogOpen = false)} />{/if}
