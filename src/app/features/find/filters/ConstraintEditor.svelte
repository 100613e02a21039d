<!-- @component Edits a list of constraints outside a search, and shows how many items satisfy them. -->
<script lang="ts">
  import { MAX_CONSTRAINTS, mergeConstraints, type Constraint } from '../../../../domain/constraints.ts';
  import Disclosure from '../../../components/Disclosure.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount } from '../../../services/format.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import { TOO_MANY_CONSTRAINTS_MESSAGE } from '../format-constraints.ts';
  import { formatIgnoredWords, parseRequest } from '../parse-request.ts';
  import { searchClient } from '../search-records.ts';
  import ConstraintChips from './ConstraintChips.svelte';
  import FacetFilters from './FacetFilters.svelte';
  import QueryInput from './QueryInput.svelte';

  interface Props {
    constraints: Constraint[];
    allowSoft?: boolean;
    /** Puts the filters in a collapsed disclosure. */
    isCollapsed?: boolean;
    example?: string;
    onchange: (next: Constraint[]) => void;
  }

  const { constraints, allowSoft, isCollapsed = false, example, onchange }: Props = $props();
  const { toasts } = useServices();
  let text = $state('');
  let message = $state('');
  const query = $derived({ kind: selectedKind.name, constraints, topN: 0, includeSeen: true });
  const liveResult = new LiveQuery(() => searchClient.search(query));

  function handleChange(next: Constraint[]): void {
    if (next.length > MAX_CONSTRAINTS) toasts.showError(TOO_MANY_CONSTRAINTS_MESSAGE);
    else onchange(allowSoft ? next : next.map(({ weight, ...hardConstraint }) => hardConstraint));
  }

  async function addFromText(submittedText: string): Promise<void> {
    const { constraints: added, unrecognizedWords } = await parseRequest(submittedText);
    message = formatIgnoredWords(unrecognizedWords);
    if (added.length === 0) return;
    handleChange(mergeConstraints(constraints, added));
    if (text === submittedText) text = '';
  }
</script>

<QueryInput
  bind:text
  placeholder={example ? `Try “${example}”` : 'Names, values or limits'}
  submitLabel="Add"
  {message}
  onsubmit={addFromText}
/>
<ConstraintChips {constraints} {allowSoft} onchange={handleChange} />
{#if liveResult.value}
  {const { count, facets } = $derived(liveResult.value)}
  {#snippet filterPanel()}<FacetFilters {facets} {query} onchange={handleChange} />{/snippet}
  <p class="small muted" role="status">This leaves {formatCount(count, selectedKind.vocabulary)}.</p>
  {#if isCollapsed}<Disclosure summary="Filters">{@render filterPanel()}</Disclosure>{:else}{@render filterPanel()}{/if}
{/if}
