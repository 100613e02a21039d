<!-- @component Overrides the For you list with group or friend recommendations. The mode is stored in the history
     entry. -->
<script lang="ts">
  import Heart from '@lucide/svelte/icons/heart';
  import Users from '@lucide/svelte/icons/users';
  import X from '@lucide/svelte/icons/x';
  import type { RecommendationQuery, Recommendations, RecommendedItem } from '../../../../domain/recommendation.ts';
  import type { GroupRecommendedItem } from '../../../../domain/social.ts';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import type { ListOverride, SlotProps } from '../../../shell/slots.ts';
  import { contactStore, getGroupMembers, socialClient } from '../social-state.ts';
  import GroupDialog from './GroupDialog.svelte';
  import MemberPredictions from './MemberPredictions.svelte';
  import { STRATEGY_LABELS } from './strategy-labels.ts';

  const { setListOverride }: { setListOverride: SlotProps['for-you-control']['setListOverride'] } = $props();
  const { router } = useServices();
  const mode = $derived(router.state.company);
  const selection = $derived(contactStore.group.get());
  const members = $derived(selection ? getGroupMembers(selection) : []);
  const hasFriends = $derived(contactStore.friends.files.length > 0);
  const isGroupMode = $derived(mode === 'together' && members.length > 0);
  const isFriendsMode = $derived(mode === 'friends' && hasFriends);
  let isDialogOpen = $derived(mode === 'choosing');

  const setMode = (nextMode?: 'together' | 'friends'): void => router.updateState({ company: nextMode });

  async function fetchGroupList(query: RecommendationQuery): Promise<Recommendations> {
    const options = { strategy: selection?.strategy, rewatches: selection?.rewatches };
    return socialClient.recommendForGroup(
      { ...query, ...options },
      await Promise.all(members.map(({ loadSource }) => loadSource())),
    );
  }

  function buildListOverride(): ListOverride | undefined {
    if (isGroupMode) {
      const names = new Intl.ListFormat('en-GB').format(members.map(({ name }) => name));
      return {
        subtitle: `Picks for ${names}. Your ratings go to your own library.`,
        emptyMessage: 'Everything here is known to one of you, or ruled out by a filter.',
        fetchList: fetchGroupList,
        caption,
      };
    }
    if (!isFriendsMode) return undefined;
    return {
      subtitle: 'What friends whom you trust have liked, with your own taste in mind.',
      emptyMessage:
        'All that your trusted friends liked is in your library, missing from this catalog, or ruled out by a filter.',
      fetchList: (query) => socialClient.recommendFromFriends(query, contactStore.friends),
    };
  }

  $effect(() => {
    setListOverride(buildListOverride());
  });
  $effect(() => () => setListOverride(undefined));

  function closeDialog(isConfirmed: boolean): void {
    if (isConfirmed || mode === 'choosing') setMode(isConfirmed ? 'together' : undefined);
    isDialogOpen = false;
  }
</script>

{#snippet caption(item: RecommendedItem)}<MemberPredictions item={item as GroupRecommendedItem} />{/snippet}

<Button small variant="quiet" icon={Users} aria-pressed={isGroupMode} onclick={() => (isDialogOpen = true)}>
  Together
</Button>
{#if hasFriends}
  <Button
    small
    variant="quiet"
    icon={Heart}
    aria-pressed={isFriendsMode}
    onclick={() => setMode(isFriendsMode ? undefined : 'friends')}
  >
    Friends
  </Button>
{/if}
{#if isGroupMode && selection}
  <div class="cluster">
    <span class="chip">{STRATEGY_LABELS[selection.strategy].label}{selection.rewatches ? ', with repeats' : ''}</span>
    <Button small variant="quiet" icon={X} onclick={() => setMode()}>Just me again</Button>
  </div>
{/if}
{#if isDialogOpen}<GroupDialog onclose={closeDialog} />{/if}
