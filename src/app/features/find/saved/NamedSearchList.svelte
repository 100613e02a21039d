<!-- @component Saves the current search under a name, and lists the searches in `store`. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatConstraintLabel } from '../format-constraints.ts';
  import type { NamedSearch, PerKindSearchStore } from '../search-records.ts';

  interface Props {
    store: PerKindSearchStore;
    /** The search to save, or undefined if it is empty. */
    draft?: Omit<NamedSearch, 'name'>;
    nameLabel: string;
    namePlaceholder: string;
    onsaved?: () => void;
    /** The label and click handler of each stored search's button. */
    itemAction: { text: string; run: (search: NamedSearch) => void };
  }

  let {
    store,
    draft,
    nameLabel,
    namePlaceholder,
    onsaved,
    itemAction,
    name = $bindable(''),
  }: Props & { name?: string } = $props();
  const { toasts } = useServices();
  const isNameTaken = $derived(store.all.some((stored) => stored.name === name.trim()));

  function formatSummary({ requirements: constraints, like }: Omit<NamedSearch, 'name'>): string {
    return [...(like ? [`Like ${like.title}`] : []), ...constraints.map(formatConstraintLabel)].join(' · ');
  }

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!draft) return;
    await toasts.showOutcome(`Saved “${name.trim()}”`, store.save({ ...draft, name: name.trim() }));
    if (!toasts.current?.isError) onsaved?.();
  }
</script>

<form onsubmit={handleSubmit}>
  <Field label={nameLabel}>
    <input placeholder={namePlaceholder} required pattern=".*\S.*" maxlength="60" bind:value={name} />
  </Field>
  <Button type="submit" variant="primary" disabled={!draft}>{isNameTaken ? 'Replace' : 'Save'}</Button>
</form>
<ul class="plain-list">
  {#each store.all as stored (stored.name)}
    <li>
      <div>
        <p><strong>{stored.name}</strong></p>
        <p class="small muted">{formatSummary(stored)}</p>
      </div>
      <Button small aria-label="{itemAction.text} {stored.name}" onclick={() => itemAction.run(stored)}>
        {itemAction.text}
      </Button>
      <Button
        small
        variant="quiet"
        icon={Trash}
        label="Delete {stored.name}"
        onclick={() => toasts.showOutcome(`Deleted “${stored.name}”`, store.remove(stored))}
      />
    </li>
  {/each}
</ul>

<style>
  form,
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    align-items: end;
    gap: var(--space-2);
  }

  li {
    align-items: center;
    padding-block: var(--space-2);
    border-top: 1px solid var(--line);
  }

  input {
    width: 100%;
  }
</style>
