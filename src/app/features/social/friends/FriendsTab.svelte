<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import DropZone from '../../../components/DropZone.svelte';
  import Link from '../../../components/Link.svelte';
  import { manageListFocus } from '../../../components/focus.ts';
  import Loading from '../../../components/Loading.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { formatPercent } from '../../../services/format.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import PromptStep from '../../import/PromptStep.svelte';
  import type { ContactImportFlow } from '../contact-import-flow.ts';
  import { contactStore, socialClient } from '../social-state.ts';
  import UserRow from '../UserRow.svelte';
  import AgreementSummary from './AgreementSummary.svelte';
  import ContactPreviewPanel from './ContactPreviewPanel.svelte';
  import ContactRow from './ContactRow.svelte';

  const { flow, onfiles }: { flow: ContactImportFlow; onfiles: (files: File[]) => void } = $props();
  const { step } = $derived(flow);
  const networkQuery = new LiveQuery(() => socialClient.getTrustNetwork(contactStore.friends));
  const indirectContacts = $derived(networkQuery.value?.filter(({ path }) => path.length > 0) ?? []);
</script>

{#if flow.error}<Notice severity="error" title="Nobody was added">{flow.error}</Notice>{/if}
{#if step.name === 'previewing'}
  {#key step}<ContactPreviewPanel preview={step.preview} isExport={step.isExport} ondone={() => flow.reset()} />{/key}
{:else if step.name === 'asking'}
  <PromptStep {flow} question={step.question} />
{:else if step.name === 'reading'}
  <Panel>
    <Loading label="Reading the file" />
    <div><Button onclick={() => flow.reset()}>Cancel</Button></div>
  </Panel>
{:else}
  <DropZone
    label="Add a friend or a guest"
    hint="Their Hushpick taste file, or their export from Letterboxd, IMDb or another service. Your own ratings are never changed."
    multiple
    {onfiles}
  />
{/if}

{#if networkQuery.error}<Notice severity="error">{networkQuery.error}</Notice>{/if}
{#if contactStore.all.length > 0}
  <Panel title="Friends and guests" subtitle="Anyone here can join a group. Friends also have picks for you.">
    {#snippet actions()}
      {#if contactStore.friends.files.length > 0}
        <Link to="" state={{ welcome: false, company: 'friends' }} variant="primary">See friends’ picks</Link>
      {/if}
    {/snippet}
    <div {@attach manageListFocus}>
      {#each contactStore.all as contact (contact.id)}
        <ContactRow
          {contact}
          summary={networkQuery.value?.find(({ id, path }) => id === contact.id && path.length === 0)}
        />
      {/each}
    </div>
  </Panel>
{/if}

{#if indirectContacts.length > 0}
  <Panel
    title="Friends of friends"
    subtitle="They agreed to be passed on. Your trust in a friend is multiplied by that friend’s trust in them."
  >
    <div>
      {#each indirectContacts as { id, name, path, trust, agreement } (id)}
        <UserRow {name} badge="Trust {formatPercent(trust)}, through {path.join(' and ')}">
          <AgreementSummary {name} {agreement} />
        </UserRow>
      {/each}
    </div>
  </Panel>
{/if}
