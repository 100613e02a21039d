<script lang="ts">
  import { isBuiltInKind } from '../../../domain/kinds.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import QueryInput from './filters/QueryInput.svelte';
  import type { FindState } from './find-state.svelte.ts';
  import { formatIgnoredWords } from './parse-request.ts';

  const { findState }: { findState: FindState } = $props();
  const request = $derived(findState.criteria.request);
  // Editable, and reset when the current step has another request.
  let text = $derived(request?.text ?? '');

  const placeholder = $derived.by(() => {
    if (findState.criteria.like) return 'Say what to change';
    if (!isBuiltInKind(selectedKind.name)) return 'Names, values or limits';
    const hasSynopses = selectedKind.attributes.some(({ role }) => role === 'synopsis');
    return hasSynopses ? 'A mood, a plot, a name…' : 'Try “funny, nineties, no romance”';
  });
</script>

<QueryInput
  bind:text
  {placeholder}
  submitLabel="Find"
  message={request?.isUnderstood ? formatIgnoredWords(request.ignoredWords) : ''}
  onsubmit={(submittedText) => findState.submitRequest(submittedText)}
/>
