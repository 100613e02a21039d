<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Button from '../../components/Button.svelte';
  import { useServices } from '../../services/context.ts';
  import { backupManager } from './backup-services.ts';

  const { quiet = false, small = quiet }: { quiet?: boolean; small?: boolean } = $props();
  const { toasts } = useServices();

  const downloadBackup = (): Promise<void> => backupManager.download().catch((error) => toasts.showError(error));
</script>

<Button
  {small}
  variant={quiet ? 'quiet' : 'primary'}
  icon={quiet ? undefined : Download}
  disabled={backupManager.isBusy}
  onclick={downloadBackup}
>
  Back up now
</Button>
