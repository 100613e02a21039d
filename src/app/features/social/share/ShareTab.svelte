<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { DEFAULT_PROFILE } from '../../../../domain/profile.ts';
  import { normalizeName, type SharingPreview, type SharingSettings } from '../../../../domain/social.ts';
  import Button from '../../../components/Button.svelte';
  import Panel from '../../../components/Panel.svelte';
  import QueryResult from '../../../components/QueryResult.svelte';
  import { useServices } from '../../../services/context.ts';
  import { downloadFile } from '../../../services/downloads.ts';
  import { library } from '../../../services/library-instance.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { generateRandomId } from '../form-values.ts';
  import { contactStore, socialClient } from '../social-state.ts';
  import { SharingExclusions } from './exclusions.ts';
  import SharingForm from './SharingForm.svelte';
  import TasteFilePreview from './TasteFilePreview.svelte';

  const { toasts } = useServices();
  const profileName = library.profiles.find(({ id }) => id === library.profileId)?.name ?? '';
  const defaultSharing: SharingSettings = {
    id: generateRandomId(),
    name: profileName === DEFAULT_PROFILE.name ? '' : profileName,
    mayPassOn: false,
    include: ['lowRatings'],
    withoutLabels: [],
    withoutEntries: [],
    carry: [],
  };

  const exclusions = new SharingExclusions(library);
  const sharing = $derived({ ...(contactStore.sharing.get() ?? defaultSharing), ...exclusions.all });
  const effectiveSharing = $derived({ ...sharing, name: normalizeName(sharing.name) || 'A friend' });
  const preview = new LiveQuery(() => socialClient.previewSharing(effectiveSharing, contactStore.friends));
  /** Settles when every change so far is stored. A file is made only then, and not at all if one failed. */
  let pendingWrites: Promise<unknown> = Promise.resolve();

  function trackWrite(write: Promise<void>): void {
    pendingWrites = Promise.all([pendingWrites, write]);
    pendingWrites.catch((error) => toasts.showError(error));
  }

  function updateSharing(getFields: (stored: SharingSettings) => Partial<SharingSettings>): void {
    trackWrite(contactStore.sharing.update((stored = defaultSharing) => ({ ...stored, ...getFields(stored) })));
  }

  function setLabelExcluded(label: string, isExcluded: boolean): void {
    const isTag = preview.value?.labels.some((other) => other.label === label && other.isTag) ?? false;
    trackWrite(isExcluded ? exclusions.excludeLabel(label, isTag) : exclusions.includeLabel(label));
  }

  function setTitleExcluded({ keys, matchedKeys }: SharingPreview['rows'][number], isExcluded: boolean): void {
    trackWrite(isExcluded ? exclusions.excludeTitle(keys) : exclusions.includeTitle([keys[0], ...matchedKeys]));
  }

  async function downloadTasteFile(): Promise<void> {
    // Stores the id of a first file.
    updateSharing(() => ({}));
    await pendingWrites;
    const { text } = await socialClient.previewSharing(effectiveSharing, contactStore.friends);
    const stem = effectiveSharing.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
    downloadFile(new Blob([text], { type: 'application/json' }), `hushpick-taste-${stem}.json`);
  }
</script>

<Panel title="Your taste file" subtitle="Send it to a friend any way you like. Once sent, it cannot be taken back.">
  <SharingForm {sharing} labels={preview.value?.labels ?? []} onchange={updateSharing} onexclude={setLabelExcluded} />
</Panel>

<Panel title="What it reveals">
  {#snippet actions()}
    <Button
      variant="primary"
      icon={Download}
      onclick={() => toasts.showOutcome('Your taste file is made', downloadTasteFile())}
    >
      Save the file
    </Button>
  {/snippet}
  <QueryResult query={preview} loadingLabel="Making the preview">
    {#snippet children(preview)}<TasteFilePreview
        {preview}
        sharing={effectiveSharing}
        onexclude={setTitleExcluded}
      />{/snippet}
  </QueryResult>
</Panel>
