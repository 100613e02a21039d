<!-- @component Lists a title's viewings, latest first, and adds, changes and removes them. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { ItemMetadata } from '../../../domain/items.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import { changeViewing, type ViewingChange } from '../../../profile/diary-edits.ts';
  import Button from '../../components/Button.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { formatDay, formatViewingVerb } from './format-diary.ts';
  import ViewingForm from './ViewingForm.svelte';

  const COLLAPSED_ROW_COUNT = 5;

  const { work, entry }: { work: ItemMetadata; entry?: Entry } = $props();
  const { toasts } = useServices();
  const verb = $derived(formatViewingVerb(work.kind));
  const dates = $derived(entry?.viewings?.toReversed() ?? []);
  let editedDate = $state<string>();
  let isExpanded = $state(false);
  let container: HTMLElement;

  async function setEditedDate(date: string | undefined): Promise<void> {
    editedDate = date;
    await tick();
    // The focused button has been unmounted. Focusing a date input would open its picker on a phone.
    container?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }

  function commitChange(confirmation: string, change: ViewingChange): void {
    if (change.addedDate !== undefined && dates.includes(change.addedDate))
      return toasts.show(`${formatDay(change.addedDate)} is already in your diary for ${work.title}`);
    void toasts.showOutcome(
      `${work.title}: ${confirmation}`,
      library.editEntry(entry ?? work, (context) => changeViewing(context, change)),
    );
    if (change.removedDate !== undefined) void setEditedDate(undefined);
  }

  function moveViewing(removedDate: string, addedDate: string): void {
    if (addedDate === removedDate) void setEditedDate(undefined);
    else commitChange(`moved to ${formatDay(addedDate)}`, { removedDate, addedDate });
  }
</script>

<div class="stack" bind:this={container}>
  {#if dates.length > 0}
    <ul class="plain-list" aria-label="Dates">
      {#each isExpanded ? dates : dates.slice(0, COLLAPSED_ROW_COUNT) as date (date)}
        {const day = $derived(formatDay(date))}
        <li>
          {#if date === editedDate}
            <ViewingForm label="Change {day} to" initialDate={date} onsubmit={(newDate) => moveViewing(date, newDate)}>
              <Button type="submit" variant="primary">Save</Button>
              <Button variant="quiet" onclick={() => setEditedDate(undefined)}>Cancel</Button>
            </ViewingForm>
          {:else}
            <span>{verb} <time datetime={date}>{day}</time></span>
            <Button small variant="quiet" aria-label="Change {day}" onclick={() => setEditedDate(date)}>Change</Button>
            <Button
              small
              variant="quiet"
              aria-label="Remove {day}"
              onclick={() => commitChange(`${day} removed from your diary`, { removedDate: date })}
            >
              Remove
            </Button>
          {/if}
        </li>
      {/each}
    </ul>
    {#if !isExpanded && dates.length > COLLAPSED_ROW_COUNT}
      <div>
        <Button small variant="quiet" onclick={() => (isExpanded = true)}>Show all {dates.length} dates</Button>
      </div>
    {/if}
  {/if}
  <ViewingForm
    label="{verb} {dates.length > 0 ? 'again on' : 'on'}"
    onsubmit={(addedDate) => commitChange(`${verb.toLowerCase()} ${formatDay(addedDate)}`, { addedDate })}
  >
    <Button type="submit">Add to diary</Button>
  </ViewingForm>
</div>

<style>
  .stack {
    --gap: var(--space-3);
  }

  li {
    display: flex;
    align-items: center;
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--line);
  }

  span {
    flex: 1;
  }
</style>
