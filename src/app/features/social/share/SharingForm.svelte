<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import {
    SHAREABLE_CATEGORIES,
    TASTE_LIMITS,
    type SharingPreview,
    type SharingSettings,
  } from '../../../../domain/social.ts';
  import Button from '../../../components/Button.svelte';
  import Checkbox from '../../../components/Checkbox.svelte';
  import Field from '../../../components/Field.svelte';
  import { getVocabulary } from '../../../services/format.ts';
  import { contactStore } from '../social-state.ts';
  import { toggleValues } from '../form-values.ts';

  const MAX_LABEL_COUNT = 300;

  interface Props {
    sharing: SharingSettings;
    labels: SharingPreview['labels'];
    /** `getFields` receives the stored settings, so that a change in another tab is not overwritten. */
    onchange: (getFields: (stored: SharingSettings) => Partial<SharingSettings>) => void;
    onexclude: (label: string, isExcluded: boolean) => void;
  }

  const { sharing, labels, onchange, onexclude }: Props = $props();
  const categoryLabels = $derived({
    lowRatings: 'Ratings below 3.5 stars',
    seen: `Titles ${getVocabulary().seen} but not rated`,
    saved: 'Titles saved for later',
    dismissed: 'Titles I was not interested in',
    tags: 'My tags',
  });
  const availableLabels = $derived(
    labels.filter(({ label }) => !sharing.withoutLabels.includes(label)).slice(0, MAX_LABEL_COUNT),
  );
  const friends = $derived(contactStore.all.filter(({ role }) => role === 'friend'));
  let selectedLabel = $state('');

  function setLabelExcluded(label: string, isExcluded: boolean): void {
    onexclude(label, isExcluded);
    selectedLabel = '';
  }
</script>

<Field label="Your name in it">
  <input
    value={sharing.name}
    placeholder="A friend"
    maxlength={TASTE_LIMITS.nameLength}
    autocomplete="off"
    onchange={({ currentTarget: { value } }) => onchange(() => ({ name: value }))}
  />
</Field>

<fieldset class="stack">
  <legend class="overline">Besides what you liked, put in</legend>
  {#each SHAREABLE_CATEGORIES as category (category)}
    <Checkbox
      label={categoryLabels[category]}
      checked={sharing.include.includes(category)}
      onchange={(isIncluded) => onchange(({ include }) => ({ include: toggleValues(include, isIncluded, category) }))}
    />
  {/each}
</fieldset>

<fieldset class="stack">
  <legend class="overline">Leave out a whole genre, tag or kind</legend>
  <div class="cluster">
    <select aria-label="Genre, tag or kind" bind:value={selectedLabel}>
      <option value="">Choose one</option>
      {#each availableLabels as { label, count } (label)}<option value={label}>{label} ({count})</option>{/each}
    </select>
    <Button onclick={() => selectedLabel && setLabelExcluded(selectedLabel, true)}>Leave out</Button>
    {#each sharing.withoutLabels as label (label)}
      <Button small icon={X} aria-label="Put {label} back" onclick={() => setLabelExcluded(label, false)}>
        {label}
      </Button>
    {/each}
  </div>
</fieldset>

<fieldset class="stack">
  <legend class="overline">Friends of friends</legend>
  <Checkbox
    label="Friends may pass my taste on"
    hint="It can then travel inside their files, and inside their friends’ files."
    checked={sharing.mayPassOn}
    onchange={(mayPassOn) => onchange(() => ({ mayPassOn }))}
  />
  {#each friends as { id, name, mayPassOn } (id)}
    <Checkbox
      label="Pass on {name}’s taste"
      hint={mayPassOn ? undefined : `${name} has not agreed to that.`}
      disabled={!mayPassOn}
      checked={mayPassOn && sharing.carry.includes(id)}
      onchange={(isIncluded) => onchange(({ carry }) => ({ carry: toggleValues(carry, isIncluded, id) }))}
    />
  {/each}
</fieldset>
