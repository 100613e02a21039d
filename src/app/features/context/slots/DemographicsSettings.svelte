<!-- @component For you eventually hides the demographic controls, so the user can always clear their groups here. -->
<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { demographicRecords } from '../context-state.ts';

  const { toasts } = useServices();
  const groups = $derived(demographicRecords.get());

  function clearGroups(): void {
    const previousGroups = groups ?? {};
    void toasts.showOutcome('Your answers are forgotten', demographicRecords.remove(), () =>
      demographicRecords.set(previousGroups),
    );
  }
</script>

{#if groups}
  <Panel title="People like me">
    <div class="cluster spread">
      <p>You said: {Object.values(groups).join(', ')}</p>
      <Button onclick={clearGroups}>Forget this</Button>
    </div>
  </Panel>
{/if}
