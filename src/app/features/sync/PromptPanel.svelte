<script lang="ts">
  import type { ProfileSummary, SyncPrompt } from '../../../domain/sync.ts';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatCount, formatList } from '../../services/format.ts';
  import { syncService } from './sync-service.svelte.ts';

  const { fileName, deviceName, prompt }: { fileName: string; deviceName: string; prompt: SyncPrompt } = $props();

  const formatProfile = ({ name, entryCount }: ProfileSummary): string =>
    `“${name}” (${formatCount(entryCount, 'title')})`;

  function handleSubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const matches = [...new FormData(event.currentTarget)].map(([localId, incomingId]) => ({
      localId,
      incomingId: (incomingId as string) || undefined,
    }));
    // Two local profiles can be matched to one incoming profile, which combines them.
    const incomingIds = matches.flatMap(({ incomingId }) => incomingId ?? []);
    const shouldCombine = prompt.kind === 'combine' || incomingIds.some((id, index) => incomingIds.indexOf(id) < index);
    void syncService.answerPrompt(fileName, { matches, shouldCombine });
  }
</script>

<Panel title="Who is who?" subtitle="Nothing from {deviceName} is merged until you answer. A merge cannot be undone.">
  <form class="stack" onsubmit={handleSubmit}>
    {#if prompt.kind === 'match'}
      {#each prompt.profiles as profile (profile.id)}
        <div class="stack" role="radiogroup" aria-label="Who {profile.name} is">
          <p>{formatProfile(profile)} on this device is:</p>
          {#each profile.candidates as candidate (candidate.id)}
            <Field inline label="The same person as {formatProfile(candidate)} on {deviceName}">
              <input type="radio" name={profile.id} value={candidate.id} required />
            </Field>
          {/each}
          <Field inline label="Someone else, with a library of their own">
            <input type="radio" name={profile.id} value="" required />
          </Field>
        </div>
      {/each}
    {:else}
      <p>
        On {deviceName}, {formatList(prompt.names.map((name) => `“${name}”`))} were merged as one person. Here they are separate.
        If they are different people, stop syncing below to keep them apart on this device.
      </p>
    {/if}
    <div class="cluster">
      <Button type="submit" variant="primary">{prompt.kind === 'match' ? 'Continue' : 'Merge them here too'}</Button>
    </div>
  </form>
</Panel>
