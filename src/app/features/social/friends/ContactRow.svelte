<script lang="ts">
  import type { TrustNetworkMember } from '../../../../domain/social.ts';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount, formatPercent } from '../../../services/format.ts';
  import type { Contact } from '../contact-record.ts';
  import { contactStore } from '../social-state.ts';
  import TextDialog from '../TextDialog.svelte';
  import UserRow from '../UserRow.svelte';
  import AgreementSummary from './AgreementSummary.svelte';

  const TRUST_LEVELS = ['Not at all', 'A little', 'Fairly', 'A lot', 'Completely'].map((label, index) => ({
    label,
    trust: index / 4,
  }));

  const { contact, summary }: { contact: Contact & { id: string }; summary?: TrustNetworkMember } = $props();
  const { id, name, role, trust } = $derived(contact);
  const { toasts } = useServices();
  let isRenaming = $state(false);
</script>

<UserRow {name} badge={role === 'guest' ? 'Guest' : summary && formatCount(summary.titleCount, 'title')}>
  {#snippet actions()}
    {#if role === 'guest'}
      <Button
        small
        variant="quiet"
        onclick={() => toasts.showOutcome(`${name} is now a friend`, contactStore.update(id, { role: 'friend' }))}
      >
        Make a friend
      </Button>
    {/if}
    <Button small variant="quiet" aria-label="Rename {name}" onclick={() => (isRenaming = true)}>Rename</Button>
    <Button
      small
      variant="quiet"
      aria-label="Remove {name}"
      data-control="remove"
      onclick={() => toasts.showOutcome(`${name} is removed`, contactStore.remove(id))}
    >
      Remove
    </Button>
  {/snippet}
  {#if role === 'friend'}
    {#if summary}<AgreementSummary {name} agreement={summary.agreement} />{/if}
    <label class="cluster small">
      Trust {name}’s taste
      <select
        value={trust}
        onchange={({ currentTarget }) =>
          contactStore.update(id, { trust: Number(currentTarget.value) }).catch((error) => toasts.showError(error))}
      >
        {#each TRUST_LEVELS as level (level.trust)}
          <option value={level.trust}>{level.label} ({formatPercent(level.trust)})</option>
        {/each}
      </select>
    </label>
  {/if}
</UserRow>

{#if isRenaming}
  <TextDialog
    title="Rename {name}"
    label="Name"
    initialText={name}
    onsave={(text) => contactStore.update(id, { name: text })}
    onclose={() => (isRenaming = false)}
  />
{/if}
