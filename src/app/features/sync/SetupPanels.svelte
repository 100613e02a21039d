<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import { isSyncFile } from '../../../domain/sync.ts';
  import { InputError } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import DropZone from '../../components/DropZone.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useServices } from '../../services/context.ts';
  import PassphraseDialog from './PassphraseDialog.svelte';
  import { findSyncFiles, loadIntoMemory, pickSyncDirectory } from './sync-directory.ts';
  import { syncService } from './sync-service.svelte.ts';

  const { toasts } = useServices();
  const hasDirectoryAccess = 'showDirectoryPicker' in window;
  let setup = $state.raw<{ files: File[]; directory?: FileSystemDirectoryHandle }>();

  async function selectDirectory(): Promise<void> {
    const directory = await pickSyncDirectory();
    if (directory) setup = { files: await findSyncFiles(directory), directory };
  }

  async function selectFiles(files: File[]): Promise<void> {
    for (const file of files)
      if (!(await isSyncFile(file))) throw new InputError(`${file.name} is not a Hushpick sync file.`);
    setup = { files: await Promise.all(files.map(loadIntoMemory)) };
  }
</script>

{#if hasDirectoryAccess}
  <Panel title="Through a folder">
    <p>
      Choose a folder that already reaches your other devices, such as one in Syncthing, iCloud Drive or Dropbox. Then
      choose the same folder on each of them.
    </p>
    <div class="cluster">
      <Button
        variant="primary"
        icon={FolderSync}
        onclick={() => selectDirectory().catch((error) => toasts.showError(error))}
      >
        Choose a folder
      </Button>
    </div>
  </Panel>
{/if}
<Panel
  title="By sending a file"
  subtitle={hasDirectoryAccess ? undefined : 'This browser cannot watch a folder, so you pass a file between devices.'}
>
  <DropZone
    label="Open a file from another device"
    hint="It has “hushpick-sync” in its name."
    onfiles={(files) => selectFiles(files).catch((error) => toasts.showError(error))}
  />
  <div class="cluster spread">
    <p class="small muted">Is this your first device?</p>
    <Button onclick={() => (setup = { files: [] })}>Start here</Button>
  </div>
</Panel>

{#if setup}
  {const { files, directory } = $derived(setup)}
  <PassphraseDialog
    isNew={files.length === 0}
    hasDeviceName
    onsave={(passphrase, deviceName) => syncService.start(passphrase, deviceName, files, directory)}
    onclose={() => (setup = undefined)}
  />
{/if}
