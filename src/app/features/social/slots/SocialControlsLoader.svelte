<!-- @component Renders and loads nothing until another profile or a contact exists. -->
<script lang="ts" module>
  import type { Component } from 'svelte';
  import type { SlotProps } from '../../../shell/slots.ts';

  /** Cached once loaded, so that returning to a group's list does not show the default list first. */
  let SocialControls = $state.raw<Component<Pick<SlotProps['for-you-control'], 'setListOverride'>>>();
</script>

<script lang="ts">
  import { library } from '../../../services/library-instance.ts';
  import { CONTACT_RECORD } from '../contact-record.ts';
  import { useServices } from '../../../services/context.ts';

  const { setListOverride }: SlotProps['for-you-control'] = $props();
  const { toasts } = useServices();
  const hasOtherUsers = $derived(library.profiles.length > 1 || library.getRecords(CONTACT_RECORD).all.length > 0);

  $effect(() => {
    if (!hasOtherUsers) return;
    import('../group/SocialControls.svelte').then(
      (loadedModule) => (SocialControls = loadedModule.default),
      (error) => toasts.showError(error),
    );
  });
</script>

{#if hasOtherUsers && SocialControls}<SocialControls {setListOverride} />{/if}
