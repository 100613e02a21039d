<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { Profile } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Link from '../../components/Link.svelte';
  import { manageListFocus } from '../../components/focus.ts';
  import Panel from '../../components/Panel.svelte';
  import { useServices } from '../../services/context.ts';
  import { deleteScreenStates } from '../../shell/screen-states.ts';
  import { library } from '../../services/library-instance.ts';
  import { createProfile, deleteProfile, renameProfile } from './profile-actions.ts';
  import TextDialog from './TextDialog.svelte';
  import UserRow from './UserRow.svelte';

  const { toasts } = useServices();
  const profiles = $derived(library.profiles.toSorted((a, b) => a.name.localeCompare(b.name)));
  let isCreating = $state(false);
  let profileToRename = $state.raw<Profile>();
  let profileToDelete = $state.raw<Profile>();

  async function handleCreate(name: string): Promise<void> {
    await createProfile(library, name);
    toasts.show('The profile is ready. Switch to it to rate or import.');
  }

  function handleDelete({ id, name }: Profile): void {
    profileToDelete = undefined;
    deleteScreenStates();
    void toasts.showOutcome(`${name}’s profile is deleted`, deleteProfile(library, id));
  }

  /** The shell reloads the page when the profile changes, so first set the URL that it opens. */
  async function activateProfile({ id }: Profile): Promise<void> {
    deleteScreenStates();
    history.replaceState(null, '', '#/');
    await library.switchProfile(id);
  }
</script>

<Panel
  title="Profiles on this device"
  subtitle="Each has its own library, settings and friends. Anyone who can open one can switch to the others."
>
  {#snippet actions()}<Button icon={Plus} onclick={() => (isCreating = true)}>New profile</Button>{/snippet}
  <div {@attach manageListFocus}>
    {#each profiles as profile (profile.id)}
      {const { id, name } = $derived(profile)}
      <UserRow {name} badge={id === library.profileId ? 'In use' : undefined}>
        {#snippet actions()}
          {#if id !== library.profileId}
            <Button
              small
              aria-label="Switch to {name}"
              onclick={() => activateProfile(profile).catch((error) => toasts.showError(error))}
            >
              Switch
            </Button>
          {/if}
          <Button small variant="quiet" aria-label="Rename {name}" onclick={() => (profileToRename = profile)}>
            Rename
          </Button>
          {#if id !== library.profileId}
            <Button small variant="quiet" aria-label="Delete {name}" onclick={() => (profileToDelete = profile)}>
              Delete
            </Button>
          {/if}
        {/snippet}
      </UserRow>
    {/each}
  </div>
</Panel>

{#if isCreating}
  <TextDialog
    title="New profile"
    label="Name"
    submitLabel="Make it"
    onsave={handleCreate}
    onclose={() => (isCreating = false)}
  />
{:else if profileToRename}
  {const { id, name } = $derived(profileToRename)}
  <TextDialog
    title="Rename {name}"
    label="Name"
    initialText={name}
    onsave={(text) => renameProfile(library, id, text)}
    onclose={() => (profileToRename = undefined)}
  />
{:else if profileToDelete}
  <Dialog title="Delete {profileToDelete.name}’s profile?" onclose={() => (profileToDelete = undefined)}>
    <p>
      Its ratings, lists, tags and friends are erased from this device. Only a <Link to="backup">backup</Link> made before
      now can bring them back.
    </p>
    {#snippet actions()}
      <Button onclick={() => (profileToDelete = undefined)}>Keep it</Button>
      <Button variant="danger" onclick={() => profileToDelete && handleDelete(profileToDelete)}>
        Delete the profile
      </Button>
    {/snippet}
  </Dialog>
{/if}
