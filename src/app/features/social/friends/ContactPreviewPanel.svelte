<script lang="ts">
  import { untrack } from 'svelte';
  import type { ContactPreview } from '../../../../domain/social.ts';
  import { getErrorMessage } from '../../../../util/errors.ts';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount } from '../../../services/format.ts';
  import { focusPrimaryControl } from '../../../components/focus.ts';
  import type { Contact } from '../contact-record.ts';
  import { contactStore } from '../social-state.ts';
  import AgreementSummary from './AgreementSummary.svelte';

  const { preview, isExport, ondone }: { preview: ContactPreview; isExport: boolean; ondone: () => void } = $props();
  const { toasts } = useServices();
  const existingContact = untrack(() => contactStore.get(preview.id));
  let name = $state(untrack(() => existingContact?.name ?? preview.name));
  let error = $state<string>();

  async function saveContact(role: Contact['role']): Promise<void> {
    try {
      toasts.show(
        `${name} is ${existingContact ? 'up to date' : `added as a ${role}`}`,
        await contactStore.save(preview, name, role),
      );
      ondone();
    } catch (cause) {
      error = getErrorMessage(cause);
    }
  }
</script>

<div {@attach focusPrimaryControl}>
  <Panel
    title={isExport ? 'Whose export is this?' : `${preview.name}’s taste file`}
    subtitle="{formatCount(
      preview.titleCount,
      'title',
    )}, of which this catalog knows {preview.matchedCount.toLocaleString('en')}."
  >
    {#if existingContact}
      <Notice severity="warning">
        This replaces the file that you have from {existingContact.name}. Keep it only if they sent it.
      </Notice>
    {/if}
    <AgreementSummary name={name || 'they'} agreement={preview.agreement} />
    {#if preview.forwardedContacts.length > 0}
      <p class="small">It also carries their friends: {preview.forwardedContacts.join(', ')}.</p>
    {/if}
    <Field label="Name" {error}><input bind:value={name} autocomplete="off" /></Field>
    <div class="cluster">
      {#if existingContact}
        <Button variant="primary" onclick={() => saveContact(existingContact.role)}>Replace the file</Button>
      {:else}
        <Button variant={isExport ? 'secondary' : 'primary'} onclick={() => saveContact('friend')}>
          Add as a friend
        </Button>
        <Button variant={isExport ? 'primary' : 'secondary'} onclick={() => saveContact('guest')}>
          Add as a guest
        </Button>
      {/if}
      <Button variant="quiet" onclick={ondone}>Cancel</Button>
    </div>
    {#if !existingContact}<p class="small muted">
        A guest only joins groups. Either stays here until you remove them.
      </p>{/if}
  </Panel>
</div>
