<!-- @component Offers the full film catalog where the app is served by `hushpick serve`. -->
<script lang="ts">
  import { DOWNLOADS } from '../../../domain/sources.ts';
  import Button from '../../components/Button.svelte';
  import Checkbox from '../../components/Checkbox.svelte';
  import ExternalLink from '../../components/ExternalLink.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import { catalogInstallation } from './catalog-installation.svelte.ts';

  let withImdb = $state(false);
  const installation = $derived(catalogInstallation.state);
  void catalogInstallation.load();
</script>

{#if installation}
  <Panel title="The full catalog" subtitle="87,585 films rated by 200,000 people, with the starter’s newer titles.">
    <p class="small">
      Hushpick’s server on this computer downloads 239 MB from GroupLens and builds the catalog, which takes a few
      minutes. None of your ratings are sent. The data is for research and not for commercial use:
      <ExternalLink href={DOWNLOADS.films.homepageUrl}>read the terms</ExternalLink>
    </p>
    <Checkbox
      checked={withImdb}
      disabled={installation.status === 'running'}
      onchange={(checked) => (withImdb = checked)}
      label="Add IMDb’s newest films, series, cast and crew"
      hint="Over 1 GB more, and for your personal use only."
    />
    {#if installation.status === 'failed'}
      <Notice severity="error" title="The catalog was not installed, and nothing has changed">
        {installation.errorMessage}
      </Notice>
    {/if}
    {#if installation.status === 'running'}
      <ProgressBar label={installation.progress.stage} fraction={installation.progress.fraction} />
      <div class="cancel"><Button small onclick={() => catalogInstallation.cancel()}>Cancel</Button></div>
    {:else}
      <div>
        <Button variant="primary" onclick={() => catalogInstallation.start(withImdb)}>
          {installation.status === 'installed' ? 'Download it again' : 'Download the full catalog'}
        </Button>
      </div>
    {/if}
  </Panel>
{/if}

<style>
  /* Away from the start button, so that a double click does not cancel. */
  .cancel {
    text-align: end;
  }
</style>
