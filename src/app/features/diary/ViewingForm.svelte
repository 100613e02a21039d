<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { MIN_VIEWING_DATE } from '../../../domain/diary.ts';
  import { formatLocalDate } from '../../../profile/entry-edits.ts';
  import Field from '../../components/Field.svelte';
  import { library } from '../../services/library-instance.ts';

  interface Props {
    label: string;
    /** Defaults to today. */
    initialDate?: string;
    onsubmit: (date: string) => void;
    /** The form's buttons. */
    children: Snippet;
  }

  const { label, initialDate, onsubmit, children }: Props = $props();
  const getToday = (): string => formatLocalDate(library.now());
  let maxDate = $state(getToday());
  let date = $state(untrack(() => initialDate ?? maxDate));

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit(date);
  }
</script>

<!-- The page may stay open past midnight. -->
<form class="cluster" onsubmit={handleSubmit} onfocusin={() => (maxDate = getToday())}>
  <Field {label}><input type="date" required min={MIN_VIEWING_DATE} max={maxDate} bind:value={date} /></Field>
  {@render children()}
</form>

<style>
  form {
    align-items: end;
  }
</style>
