<script lang="ts">
  import { AGGREGATION_STRATEGIES, DEFAULT_GROUP_OPTIONS, MAX_GROUP_MEMBERS } from '../../../../domain/social.ts';
  import Button from '../../../components/Button.svelte';
  import Checkbox from '../../../components/Checkbox.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import Field from '../../../components/Field.svelte';
  import Link from '../../../components/Link.svelte';
  import { useServices } from '../../../services/context.ts';
  import { library } from '../../../services/library-instance.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import type { GroupSelection } from '../contact-store.ts';
  import { contactStore, getGroupMembers } from '../social-state.ts';
  import { toggleValues } from '../form-values.ts';
  import { STRATEGY_LABELS } from './strategy-labels.ts';

  const { onclose }: { onclose: (isConfirmed: boolean) => void } = $props();
  const { toasts } = useServices();
  const defaultSelection: GroupSelection = { ...DEFAULT_GROUP_OPTIONS, profiles: [library.profileId], companions: [] };
  const selection = $state({ ...(contactStore.group.get() ?? defaultSelection) });
  const candidates = $derived([
    ...library.profiles.map(({ id, name }) => ({ id, name, list: 'profiles' as const })),
    ...contactStore.all.map(({ id, name, role }) => ({ id, name: `${name} (${role})`, list: 'companions' as const })),
  ]);
  const memberCount = $derived(getGroupMembers(selection).length);
  let isSubmitted = $state(false);

  async function submitGroup(): Promise<void> {
    isSubmitted = true;
    if (memberCount < 2) return;
    await contactStore.group.set(selection);
    onclose(true);
  }
</script>

<Dialog title="Pick together" onclose={() => onclose(false)}>
  <fieldset class="stack">
    <legend class="overline">Who is there?</legend>
    {#each candidates as { id, name, list } (list + id)}
      {const checked = $derived(selection[list].includes(id))}
      <Checkbox
        label={name}
        {checked}
        disabled={!checked && memberCount >= MAX_GROUP_MEMBERS}
        onchange={(isIncluded) => (selection[list] = toggleValues(selection[list], isIncluded, id))}
      />
    {/each}
    <p class="small"><Link to="people" state={{ tab: 'friends' }}>Add a guest</Link></p>
    {#if isSubmitted && memberCount < 2}<p class="small" style:color="var(--danger)" role="alert">
        Choose two people or more.
      </p>{/if}
  </fieldset>
  <fieldset class="stack">
    <legend class="overline">How to choose</legend>
    {#each AGGREGATION_STRATEGIES as strategy (strategy)}
      <Field {...STRATEGY_LABELS[strategy]} inline>
        <input type="radio" name="strategy" value={strategy} bind:group={selection.strategy} />
      </Field>
    {/each}
  </fieldset>
  <Checkbox
    label="Allow what some of us have {selectedKind.vocabulary.seen}"
    hint="Never one that somebody rated below 3 stars."
    checked={selection.rewatches}
    onchange={(rewatches) => (selection.rewatches = rewatches)}
  />
  {#snippet actions()}
    <Button variant="primary" onclick={() => submitGroup().catch((error) => toasts.showError(error))}>
      Show our picks
    </Button>
  {/snippet}
</Dialog>
