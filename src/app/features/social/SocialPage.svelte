<script lang="ts">
  import { onMount } from 'svelte';
  import Link from '../../components/Link.svelte';
  import Loading from '../../components/Loading.svelte';
  import Page from '../../components/Page.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { ContactImportFlow } from './contact-import-flow.ts';
  import FriendsTab from './friends/FriendsTab.svelte';
  import ProfilesTab from './ProfilesTab.svelte';
  import ShareTab from './share/ShareTab.svelte';
  import { contactStore } from './social-state.ts';
  import TagsTab from './tags/TagsTab.svelte';

  const TABS = [
    { value: 'profiles', label: 'Profiles' },
    { value: 'friends', label: 'Friends' },
    { value: 'share', label: 'Share' },
    { value: 'tags', label: 'Tags' },
  ];

  const { router, fileDrops } = useServices();
  const flow = new ContactImportFlow();
  const tab = $derived(String(router.state.tab ?? 'profiles'));

  function handleFiles(files: File[]): void {
    router.updateState({ tab: 'friends' });
    flow.start(files);
  }

  onMount(() => fileDrops.subscribe(handleFiles));
  onMount(() => () => flow.reset());
</script>

<Page
  title="People and tags"
  subtitle="It all stays on this device. A file goes to a friend only if you send it."
  narrow
>
  <div class="cluster spread">
    <SegmentedControl label="Show" options={TABS} value={tab} onchange={(tab) => router.updateState({ tab })} />
    {#if library.profiles.length > 1 || contactStore.all.length > 0}
      <Link to="" state={{ welcome: false, company: 'choosing' }} variant="secondary">Pick together</Link>
    {/if}
  </div>
  {#if !library.isReady}
    <Loading />
  {:else}
    {#key library.profileId}
      {#if tab === 'friends'}
        <FriendsTab {flow} onfiles={handleFiles} />
      {:else if tab === 'share'}
        <ShareTab />
      {:else if tab === 'tags'}
        <TagsTab />
      {:else}
        <ProfilesTab />
      {/if}
    {/key}
  {/if}
</Page>
