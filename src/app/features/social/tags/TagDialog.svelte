<script lang="ts">
  import type { ItemMetadata } from '../../../../domain/items.ts';
  import { normalizeTags, type Entry } from '../../../../domain/profile.ts';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import { library } from '../../../services/library-instance.ts';
  import { groupEntriesByTag, setTags } from '../tag-actions.ts';
  import TextDialog from '../TextDialog.svelte';
  import { toggleValues } from '../form-values.ts';

  const MAX_SUGGESTION_COUNT = 16;

  const { work, entry, onclose }: { work: ItemMetadata; entry?: Entry; onclose: () => void } = $props();
  const { toasts } = useServices();
  const suggestions = groupEntriesByTag(library.entries).slice(0, MAX_SUGGESTION_COUNT);

  async function saveTags(text: string): Promise<void> {
    toasts.show(`Tags saved for ${work.title}`, await setTags(library, entry ?? work, text.split(',')));
  }
</script>

<TextDialog
  title="Tags for {work.title}"
  label="Your tags"
  hint="Put commas between them.{entry ? '' : ' Tagging this also saves it for later.'}"
  initialText={entry?.tags?.join(', ')}
  onsave={saveTags}
  {onclose}
>
  {#snippet footer(text, setText)}
    {const enteredTags = $derived(normalizeTags(text.split(',')))}
    {#if suggestions.length > 0}
      <div class="cluster" role="group" aria-label="Tags that you use">
        {#each suggestions as { tag } (tag)}
          {const isSelected = $derived(enteredTags.includes(tag))}
          <Button
            small
            aria-pressed={isSelected}
            onclick={() => setText(toggleValues(enteredTags, !isSelected, tag).join(', '))}
          >
            {tag}
          </Button>
        {/each}
      </div>
    {/if}
  {/snippet}
</TextDialog>
