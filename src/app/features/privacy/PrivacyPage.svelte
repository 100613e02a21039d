<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import Panel from '../../components/Panel.svelte';
  import { library } from '../../services/library-instance.ts';
  import EraseDialog from './EraseDialog.svelte';
  import StoredDataPanel from './StoredDataPanel.svelte';

  let isDialogOpen = $state(false);
</script>

<Page
  narrow
  title="Privacy"
  subtitle="There is no account, and nothing that you rate or search for leaves this device."
>
  <StoredDataPanel />
  <Panel title="Who could read it">
    <p>
      {#if library.lockStatus === 'unlocked'}
        <strong>Anyone at this screen while it is unlocked</strong>, or who has your passphrase, passkey or recovery
        key. On the device your library is encrypted.
      {:else}
        <strong>Anyone using this browser profile</strong>, or who can read its files, unless you <Link to="lock">
          lock your library
        </Link>.
      {/if}
      Browser extensions that you have allowed on this site can read it too, and so can other pages served from
      {location.host}.
    </p>
    <p>
      <strong>Anyone who gets one of your files</strong>: an export, or a backup that is not encrypted.
    </p>
    <p>
      <strong>Not the site’s host.</strong> It sees that the app and a whole catalog were fetched, never which titles you
      look at. The browser blocks Hushpick from contacting any other site. If you follow a link to look a title up, that site
      learns the title.
    </p>
  </Panel>
  <Panel title="Erase everything" subtitle="Removes all of your data from this browser, in every open tab.">
    <div class="cluster"><Button variant="danger" onclick={() => (isDialogOpen = true)}>Erase everything…</Button></div>
  </Panel>
</Page>

{#if isDialogOpen}<EraseDialog onclose={() => (isDialogOpen = false)} />{/if}
