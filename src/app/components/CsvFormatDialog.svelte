<script lang="ts">
  import type { ListFormat, ListRow } from '../../domain/import.ts';
  import { formatCount } from '../services/format.ts';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    rows: readonly ListRow[];
    onsave: (format: ListFormat) => void;
    onclose: () => void;
  }

  const { rows, onsave, onclose }: Props = $props();
</script>

<Dialog title="Export {formatCount(rows.length, 'title')}" {onclose}>
  <p>
    The spreadsheet form has every row and column{rows.some(({ note }) => note) ? ', your private notes included' : ''}.
  </p>
  <p>
    Letterboxd’s form has just the films. It takes watched films and watchlists as separate imports, so from a list of
    both it gets the watched ones.
  </p>
  {#snippet actions()}
    <Button onclick={() => onsave('letterboxd')}>For Letterboxd</Button>
    <Button variant="primary" onclick={() => onsave('spreadsheet')}>For a spreadsheet</Button>
  {/snippet}
</Dialog>
