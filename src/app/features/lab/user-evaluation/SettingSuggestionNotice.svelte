<script lang="ts">
  import type { SettingsSuggestion } from '../../../../domain/evaluation.ts';
  import Button from '../../../components/Button.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatPercent } from '../../../services/format.ts';
  import { applySettings, getUserSettings } from '../experiments.svelte.ts';

  const { suggestion }: { suggestion: SettingsSuggestion } = $props();
  const { toasts } = useServices();
  const { settings, recallGain: improvement } = $derived(suggestion);

  function acceptSuggestion(): void {
    const previousSetting = getUserSettings();
    void toasts.showOutcome('Your picks now use the new setting', applySettings(settings), () =>
      applySettings(previousSetting),
    );
  }
</script>

<Notice title="Another setting suits you better">
  {#if settings.novelty === getUserSettings().novelty}The model <code>{settings.model}</code>{:else}A more adventurous
    dial, at
    {formatPercent(settings.novelty)},{/if}
  found a further {formatPercent(improvement.value)} of your favourites. That is beyond luck: with 99% confidence it is between
  {formatPercent(improvement.low)} and {formatPercent(improvement.high)}.
  {#snippet actions()}<Button variant="primary" onclick={acceptSuggestion}>Use this setting</Button>{/snippet}
</Notice>
