<script lang="ts">
  import Page from '../../components/Page.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { recommendationClient } from '../../services/recommendations.ts';
  import AttackSimulation from './attack/AttackSimulation.svelte';
  import ModelComparisonPanel from './compare/ModelComparisonPanel.svelte';
  import BanditPanel from './interleaving/BanditPanel.svelte';
  import InterleavingPanel from './interleaving/InterleavingPanel.svelte';
  import UserStudyPanel from './study/UserStudyPanel.svelte';
  import UserEvaluationPanel from './user-evaluation/UserEvaluationPanel.svelte';

  const TABS = [
    { value: 'self', label: 'Does it know me?' },
    { value: 'compare', label: 'Compare models' },
    { value: 'attack', label: 'Attack test' },
    { value: 'blind', label: 'Blind test' },
    { value: 'study', label: 'User study' },
  ];

  const { router } = useServices();
  const tab = $derived(String(router.state.part ?? 'self'));
  const modelNamesQuery = new LiveQuery(() => recommendationClient.getModelNames());
</script>

<Page
  title="The Lab"
  subtitle="Check the picks for yourself. Every test runs on this device, on the code that makes your list."
>
  <SegmentedControl
    label="Part of the Lab"
    options={TABS}
    value={tab}
    onchange={(tab) => router.updateState({ part: tab })}
  />
  <QueryResult query={modelNamesQuery} loadingLabel="Opening the catalog">
    {#snippet children(availableModels)}
      {#if tab === 'compare'}<ModelComparisonPanel />
      {:else if tab === 'attack'}<AttackSimulation />
      {:else if tab === 'blind'}<InterleavingPanel {availableModels} /><BanditPanel {availableModels} />
      {:else if tab === 'study'}<UserStudyPanel />
      {:else}<UserEvaluationPanel />{/if}
    {/snippet}
  </QueryResult>
</Page>
