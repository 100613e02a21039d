<script lang="ts">
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import { selectedKind } from '../../services/selected-kind.ts';
  import ElicitationPanel from './ElicitationPanel.svelte';
</script>

<Page
  title="Sharpen my picks"
  subtitle="These are the {selectedKind.vocabulary
    .items} that you are likely to know and whose ratings would teach the most. Each answer chooses the next."
>
  <ElicitationPanel>
    {#snippet toolbar()}<Link to="" state={{ welcome: false }} variant="primary">See my picks</Link>{/snippet}
  </ElicitationPanel>
</Page>
