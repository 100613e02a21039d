<script lang="ts">
  import { describeCondition } from '../../../domain/constraint-text.ts';
  import { capitalizeFirst } from '../../../util/text.ts';
  import Button from '../../components/Button.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import type { FindState, ResultWithConstraints } from './find-state.svelte.ts';
  import { formatConstraintLabel } from './format-constraints.ts';
  import { formatQuestion } from './format-question.ts';
  import PromptSection from './PromptSection.svelte';
  import RefinementButton from './RefinementButton.svelte';

  const { findState, searchResult }: { findState: FindState; searchResult: ResultWithConstraints } = $props();
  const { question } = $derived(searchResult);
  const suggestions = $derived(
    searchResult.suggestions.filter(({ constraint }) => constraint.attribute !== question?.attribute),
  );
</script>

{#if question || suggestions.length > 0}
  <PromptSection label="Narrow it down" title={question ? formatQuestion(question) : 'Narrow it down'}>
    {#if question}
      <div class="cluster scroll-row" role="group" aria-label="Answers">
        {#each question.options as { constraint, count }, index (index)}
          {const text = $derived(describeCondition(constraint, engine.attributes))}
          <RefinementButton
            text={constraint.kind === 'range' ? capitalizeFirst(text) : text}
            {count}
            onclick={() => findState.addConstraints([constraint])}
          />
        {/each}
      </div>
    {/if}
    {#if suggestions.length > 0}
      <div class="cluster scroll-row" role="group" aria-label="Suggestions">
        {#if question}<span class="small muted">Or add</span>{/if}
        {#each suggestions as { constraint, count }, index (index)}
          <RefinementButton
            text={formatConstraintLabel(constraint)}
            {count}
            onclick={() => findState.addConstraints([constraint])}
          />
        {/each}
      </div>
    {/if}
    {#snippet action()}
      {#if question}<Button small variant="quiet" onclick={() => findState.skipAttribute(question.attribute)}>
          I don’t mind
        </Button>{/if}
    {/snippet}
  </PromptSection>
{/if}
