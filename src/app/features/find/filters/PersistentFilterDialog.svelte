<script lang="ts">
  import type { Constraint } from '../../../../domain/constraints.ts';
  import { isScreenKind } from '../../../../domain/kinds.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import ConstraintEditor from './ConstraintEditor.svelte';

  interface Props {
    constraints: Constraint[];
    onchange: (constraints: Constraint[]) => void;
    onclose: () => void;
  }

  const { constraints, onchange, onclose }: Props = $props();
</script>

<Dialog title="Filters on For you" {onclose}>
  <p class="muted">
    These stay on {engine.kinds.length > 1 ? `for ${selectedKind.vocabulary.items}` : ''} until you remove them, wherever
    titles are suggested.
  </p>
  <ConstraintEditor {constraints} example={isScreenKind(selectedKind.name) ? 'no horror' : undefined} {onchange} />
  {#snippet actions()}<Button variant="primary" onclick={onclose}>Done</Button>{/snippet}
</Dialog>
