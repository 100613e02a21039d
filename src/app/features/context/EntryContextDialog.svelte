<script lang="ts">
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import AspectRatingEditor from './AspectRatingEditor.svelte';
  import ContextLabelEditor from './ContextLabelEditor.svelte';

  const { entry, onclose }: { entry: Entry; onclose: () => void } = $props();
</script>

<Dialog title="Say more about {entry.work.title}" {onclose}>
  <p class="muted">All optional. You can then ask for picks to match, with Occasion on For you.</p>
  <ContextLabelEditor {entry} />
  <AspectRatingEditor {entry} />
  {#snippet actions()}<Button variant="primary" onclick={onclose}>Done</Button>{/snippet}
</Dialog>
