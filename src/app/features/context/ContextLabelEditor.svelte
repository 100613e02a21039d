<script lang="ts">
  import { DEFAULT_CONTEXT_TAGS, MAX_CONTEXT_TAG_LENGTH, MAX_CONTEXT_TAGS } from '../../../domain/context.ts';
  import { normalizeTags, type Entry } from '../../../domain/profile.ts';
  import { normalizeText } from '../../../util/text.ts';
  import Button from '../../components/Button.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';

  const { entry }: { entry: Entry } = $props();
  const { toasts } = useServices();
  const entryLabels = $derived(entry.occasions ?? []);
  const usedLabels = $derived(new Set(library.entries.flatMap(({ occasions: labels }) => labels ?? [])));
  const suggestedLabels = $derived([
    ...new Set([...DEFAULT_CONTEXT_TAGS, ...[...usedLabels].sort().slice(0, MAX_CONTEXT_TAGS), ...entryLabels]),
  ]);
  let inputText = $state('');

  function setLabel(label: string, isSelected: boolean): void {
    const otherLabels = entryLabels.filter((other) => other !== label);
    const labels = isSelected ? [...otherLabels, label] : otherLabels;
    void toasts.showOutcome(
      `${isSelected ? 'Marked' : 'No longer marked'}: ${label}`,
      library.setNotes(entry, { occasions: labels.length > 0 ? labels : undefined }),
    );
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const [newLabel] = normalizeTags([inputText]);
    if (!newLabel) return;
    const existingLabel = suggestedLabels.find((label) => normalizeText(label) === normalizeText(newLabel));
    if (!existingLabel && usedLabels.size >= MAX_CONTEXT_TAGS)
      return toasts.showError(new Error(`You can have ${MAX_CONTEXT_TAGS} occasions at most.`));
    setLabel(existingLabel ?? newLabel, true);
    inputText = '';
  }
</script>

<section class="stack">
  <h3 class="overline">What was the occasion?</h3>
  <div class="cluster">
    {#each suggestedLabels as label (label)}
      <Button
        small
        aria-pressed={entryLabels.includes(label)}
        onclick={() => setLabel(label, !entryLabels.includes(label))}
      >
        {label}
      </Button>
    {/each}
  </div>
  <form class="cluster" onsubmit={handleSubmit}>
    <input
      aria-label="An occasion of your own"
      placeholder="Your own"
      maxlength={MAX_CONTEXT_TAG_LENGTH}
      bind:value={inputText}
    />
    <Button type="submit">Mark</Button>
  </form>
</section>

<style>
  section {
    --gap: var(--space-3);
  }

  div {
    overflow-wrap: anywhere;
  }

  input {
    flex: 1 1 8rem;
  }
</style>
