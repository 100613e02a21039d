import { getCatalogKinds } from '../../domain/catalog.ts';
import type { ParsedExport } from '../../domain/import.ts';
import { getItemVocabulary } from '../../domain/kinds.ts';
import type { Entry } from '../../domain/profile.ts';
import type {
  EligibilityRules,
  RecommendationQuery,
  Recommendations,
  RecommendedItem,
} from '../../domain/recommendation.ts';
import {
  MAX_CONTACTS,
  MAX_GROUP_MEMBERS,
  type ContactPreview,
  type ForwardedTaste,
  type Friends,
  type MemberSource,
  type RatingAgreement,
  type SharedFeedback,
  type SharedTaste,
  type GroupQuery,
  type GroupRecommendations,
  type SharingPreview,
  type SharingSettings,
  type TrustNetworkMember,
} from '../../domain/social.ts';
import { checkTasteSize, parseTaste, writeTaste } from '../../formats/taste/taste-file.ts';
import { resolveMatches } from '../../matching/library-matcher.ts';
import type { Matcher } from '../../matching/matcher.ts';
import type { UserHistory } from '../../recommender/models/user-history.ts';
import type { UserContext } from '../../recommender/ranking/recommender.ts';
import { buildResolvedHistory } from '../../recommender/resolved-feedback.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { computeAgreement } from '../../recommender/social/agreement.ts';
import { recommendForGroup } from '../../recommender/social/group-recommendations.ts';
import { selectForwardedContacts, selectSharedFeedback, toSharedFeedback } from '../../recommender/social/sharing.ts';
import { recommendByTag } from '../../recommender/social/tag-recommendations.ts';
import { buildTrustNetwork } from '../../recommender/social/trust-network.ts';
import {
  formatContactFeedback,
  recommendFromFriends,
  type TrustedHistory,
} from '../../recommender/social/trust-recommendations.ts';
import { InputError } from '../../util/errors.ts';
import { parseJsonBlob, type JsonBlob } from '../../util/transfer.ts';
import { matchExport } from '../match-export.ts';
import type { Session } from '../session.ts';

/** LRU cache of the last `maxSize` results, keyed by text. The texts are long, and every request sends new copies. */
function memoizeByText<Value>(maxSize: number, compute: (text: string) => Value): (text: string) => Value {
  let cache: { text: string; value: Value }[] = [];
  return (text) => {
    const cacheEntry = cache.find((candidate) => candidate.text === text) ?? { text, value: compute(text) };
    cache = [cacheEntry, ...cache.filter((candidate) => candidate !== cacheEntry)].slice(0, maxSize);
    return cacheEntry.value;
  };
}

export function buildSharedHistory(
  feedbackList: readonly SharedFeedback[],
  matcher: Matcher,
  kinds: readonly string[],
): UserHistory {
  return buildResolvedHistory(resolveMatches(matcher, feedbackList), kinds);
}

/** The social queries. They read `session` and never modify it. */
export function createSocialQueries(session: Session) {
  const { catalog, matcher, recommender } = session;
  const kinds = getCatalogKinds(catalog.info);
  const getTaste = memoizeByText(MAX_CONTACTS, parseTaste);
  const getHistory = memoizeWeak((feedbackList: SharedFeedback[]) => buildSharedHistory(feedbackList, matcher, kinds));
  const computeAgreementWith = ({ opinions: feedbackList }: SharedTaste): RatingAgreement =>
    computeAgreement(session.userContext.userHistory, getHistory(feedbackList), catalog.items.titles);

  /** The selected model may not exist in this catalog. */
  const withAvailableModel = <Query extends RecommendationQuery>(query: Query): Query => ({
    ...query,
    model: recommender.modelNames.find((name) => name === query.model),
  });

  const fitBySource = {
    taste: memoizeByText(MAX_GROUP_MEMBERS, (text) => recommender.fit(getHistory(getTaste(text).opinions))),
    entries: memoizeByText(MAX_GROUP_MEMBERS, (text) => {
      const resolvedEntries = resolveMatches(matcher, JSON.parse(text) as Entry[]);
      return recommender.fit(buildResolvedHistory(resolvedEntries, kinds));
    }),
  };

  /** A stored taste file was validated when it was added, but a restored backup may have replaced it since. */
  function withContactNameInError<Value>(name: string, callback: () => Value): Value {
    try {
      return callback();
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(`Remove ${name} under People, and add them again. ${cause.message}`, { cause });
    }
  }

  const getMemberContext = (member: MemberSource): UserContext =>
    member.from === 'library'
      ? session.userContext
      : withContactNameInError(member.name, () => fitBySource[member.from](member.text));
  const parseContactTastes = ({ files }: Friends): ForwardedTaste[] =>
    files.map(({ name, trust, text }) => ({ ...withContactNameInError(name, () => getTaste(text)), trust }));

  function getTrustedHistories(friends: Friends): TrustedHistory[] {
    const renamed = parseContactTastes(friends).map((taste, index) => ({ ...taste, name: friends.files[index].name }));
    return buildTrustNetwork(renamed, friends.ownId).map((path) => ({
      ...path,
      history: getHistory(path.taste.opinions),
    }));
  }

  function createContactPreview(taste: SharedTaste): ContactPreview {
    const { id, name, mayPassOn, opinions: feedbackList, friends } = taste;
    return {
      id,
      name,
      mayPassOn,
      text: writeTaste(taste),
      titleCount: feedbackList.length,
      matchedCount: getHistory(feedbackList).items.length,
      forwardedContacts: buildTrustNetwork(friends).map((path) => path.taste.name),
      agreement: computeAgreementWith(taste),
    };
  }

  return {
    async readTaste(file: Blob): Promise<ContactPreview> {
      checkTasteSize(file.size);
      return createContactPreview(parseTaste(await file.text()));
    },

    async readExport(parsedExport: JsonBlob<ParsedExport>, id: string): Promise<ContactPreview> {
      const { entries } = matchExport(await parseJsonBlob(parsedExport), catalog, matcher);
      const feedbackList = entries.map((entry) => toSharedFeedback(entry.work, entry, false));
      return createContactPreview({ id, name: 'Guest', mayPassOn: false, opinions: feedbackList, friends: [] });
    },

    getTrustNetwork: (friends: Friends): TrustNetworkMember[] =>
      getTrustedHistories(friends).map(({ taste, via, trust }) => ({
        id: taste.id,
        name: taste.name,
        path: via.map(({ name }) => name),
        trust,
        titleCount: taste.opinions.length,
        agreement: computeAgreementWith(taste),
      })),

    recommendFromFriends: (query: RecommendationQuery, friends: Friends): Recommendations =>
      recommendFromFriends(session.userContext, getTrustedHistories(friends), withAvailableModel(query)),

    /** Returns one sentence for each trust network member who has feedback on `itemId`. */
    describeFriendFeedback(itemId: string, friends: Friends): string[] {
      const item = recommender.findItemIndex(itemId) ?? -1;
      return getTrustedHistories(friends).flatMap((trusted) => {
        const index = trusted.history.items.indexOf(item);
        return index < 0 || (trusted.trust === 0 && trusted.via.length > 0)
          ? []
          : formatContactFeedback(trusted, index, getItemVocabulary(catalog, item).seen);
      });
    },

    recommendForGroup(query: GroupQuery, sources: MemberSource[]): GroupRecommendations {
      const members = sources.map((member) => ({
        name: member.name,
        rules: member.rules,
        userContext: getMemberContext(member),
      }));
      return recommendForGroup(members, withAvailableModel(query), session.userContext);
    },

    previewSharing(sharing: SharingSettings, friends: Friends): SharingPreview {
      const { id, name, mayPassOn } = sharing;
      const { opinions: feedbackList, ...preview } = selectSharedFeedback(catalog, session.resolvedEntries, sharing);
      const forwardedContacts = selectForwardedContacts(parseContactTastes(friends), sharing);
      const forwardedPreviews = forwardedContacts.flatMap((friend) => [
        { name: friend.name, path: [], trust: friend.trust, titleCount: friend.opinions.length },
        ...friend.friends.map(({ name, trust, opinions: feedbackList }) => ({
          name,
          path: [friend.name],
          trust,
          titleCount: feedbackList.length,
        })),
      ]);
      return {
        text: writeTaste({ id, name, mayPassOn, opinions: feedbackList, friends: forwardedContacts }),
        ...preview,
        forwardedContacts: forwardedPreviews,
      };
    },

    /** Recommends new items similar to those that have `tag`. */
    recommendByTag: (tag: string, topN: number, rules?: EligibilityRules): RecommendedItem[] =>
      recommendByTag(session.userContext, tag, topN, rules),
  };
}
