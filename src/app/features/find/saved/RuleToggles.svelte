<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { isScreenKind } from '../../../../domain/kinds.ts';
  import Button from '../../../components/Button.svelte';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import { VIEWING_RULES } from '../built-in-rules.ts';
  import type { FindState } from '../find-state.svelte.ts';
  import { formatConstraintLabel } from '../format-constraints.ts';
  import { customRules, searchClient } from '../search-records.ts';
  import RuleDialog from './RuleDialog.svelte';

  const { findState }: { findState: FindState } = $props();
  let isDialogOpen = $state(false);

  const builtInRules = new LiveQuery(() =>
    searchClient.filterApplicableRules(isScreenKind(selectedKind.name) ? VIEWING_RULES : [], selectedKind.name),
  );
  const rules = $derived([
    ...customRules.all,
    ...(builtInRules.value ?? []).filter(({ name }) => !customRules.all.some((userRule) => userRule.name === name)),
  ]);
</script>

<div role="group" aria-label="About you">
  {#each rules as rule (rule.name)}
    <Button
      small
      aria-pressed={findState.isRuleActive(rule)}
      title={rule.requirements.map(formatConstraintLabel).join(' · ')}
      onclick={() => findState.toggleRule(rule)}
    >
      {rule.name}
    </Button>
  {/each}
  <Button small variant="quiet" icon={Plus} onclick={() => (isDialogOpen = true)}>Your own rule</Button>
</div>

{#if isDialogOpen}<RuleDialog query={findState.query} onclose={() => (isDialogOpen = false)} />{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  /* On a phone they would fill the first screen. */
  @media (width < 48rem) {
    div {
      flex-wrap: nowrap;
      margin: calc(-1 * var(--space-1));
      padding: var(--space-1);
      overflow-x: auto;
      white-space: nowrap;
    }
  }
</style>
