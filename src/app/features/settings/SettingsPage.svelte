<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import Panel from '../../components/Panel.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatCount, getVocabulary } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { preferences } from '../../services/preferences.ts';
  import Slot from '../../shell/Slot.svelte';
  import { skippedItems } from '../elicitation/skipped-items.ts';
  import ModelSelector from './ModelSelector.svelte';

  const THEMES = [
    { value: 'system', label: 'Like this device' },
    { value: 'light', label: 'Light' },
    { value: 'dark', label: 'Dark' },
  ] as const;

  const { toasts } = useServices();
  const excludedCount = $derived(library.entries.filter((entry) => entry.setAside).length);

  function clearSkippedItems(): void {
    const { works } = skippedItems;
    void toasts.showOutcome('You may be asked about them again', skippedItems.remove(works), () =>
      skippedItems.add(works),
    );
  }
</script>

<Page title="Settings" narrow>
  <Panel title="Appearance">
    <SegmentedControl
      label="Theme"
      options={THEMES}
      value={preferences.theme.value}
      onchange={(theme) => preferences.theme.set(theme).catch((error) => toasts.showError(error))}
    />
  </Panel>
  {#if excludedCount + skippedItems.works.length > 0}
    <Panel title="Left out">
      {#if excludedCount > 0}
        <div class="cluster spread">
          <p>{formatCount(excludedCount, 'title')} in your library, set aside from your picks</p>
          <Link to="library" state={{ shelf: 'setAside' }} variant="secondary">Show them</Link>
        </div>
      {/if}
      {#if skippedItems.works.length > 0}
        <div class="cluster spread">
          <p>{formatCount(skippedItems.works.length, 'title')} that you said you haven't {getVocabulary().seen}</p>
          <Button onclick={clearSkippedItems}>Ask me again</Button>
        </div>
      {/if}
    </Panel>
  {/if}
  <Slot name="settings" props={{}} />
  <Panel title="Advanced">
    <Disclosure summary="Choose the model behind your picks"><ModelSelector /></Disclosure>
  </Panel>
</Page>
