<script lang="ts">
  import Page from '../../components/Page.svelte';
  import AutomaticBackupPanel from './AutomaticBackupPanel.svelte';
  import ExportPanel from './ExportPanel.svelte';
  import ManualBackupPanel from './ManualBackupPanel.svelte';
  import PersistencePanel from './PersistencePanel.svelte';
  import RestorePanel from './RestorePanel.svelte';
</script>

<Page narrow title="Backup and export" subtitle="A browser can lose your library, so keep a copy somewhere else.">
  <ManualBackupPanel />
  <RestorePanel />
  <AutomaticBackupPanel />
  <PersistencePanel />
  <ExportPanel />
</Page>
