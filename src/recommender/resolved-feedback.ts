import type { Entry, Feedback } from '../domain/profile.ts';
import { buildUserHistory, type UserHistory } from './models/user-history.ts';

/** Feedback with the index of its matched catalog `item`, if any. */
export interface ResolvedFeedback {
  feedback: Feedback & Pick<Entry, 'work' | 'setAside' | 'viewings'> & { editedAt?: number };
  item?: number;
  /** Other items that the user may know through this entry, and that are therefore not recommended. */
  overlappingItems?: readonly number[];
}

const isExplicitFeedback = ({ state }: Feedback): boolean => state === 'rated' || state === 'dismissed';

/**
 * Two entries can match one item. A rating or dismissal takes precedence over other states; otherwise the later edit
 * does.
 */
function hasPrecedence(incoming: ResolvedFeedback['feedback'], existing: ResolvedFeedback['feedback']): boolean {
  if (isExplicitFeedback(incoming) !== isExplicitFeedback(existing)) return isExplicitFeedback(incoming);
  return (incoming.editedAt ?? 0) >= (existing.editedAt ?? 0);
}

/** Returns the feedback that has precedence for each matched item, including feedback that is set aside. */
export function selectFeedbackByItem(
  resolvedFeedback: readonly ResolvedFeedback[],
): Map<number, ResolvedFeedback['feedback']> {
  const feedbackByItem = new Map<number, ResolvedFeedback['feedback']>();
  for (const { feedback, item } of resolvedFeedback) {
    if (item === undefined) continue;
    const existing = feedbackByItem.get(item);
    if (!existing || hasPrecedence(feedback, existing)) feedbackByItem.set(item, feedback);
  }
  return feedbackByItem;
}

/** An entry without a matched item is used only if it has one of `kinds`. */
export function buildResolvedHistory(
  resolvedFeedback: readonly ResolvedFeedback[],
  kinds: readonly string[],
): UserHistory {
  const feedbackByItem = selectFeedbackByItem(resolvedFeedback);
  const unmatchedEntries: ResolvedFeedback['feedback'][] = [];
  const possiblyKnownItems = new Set<number>();
  for (const { feedback, item, overlappingItems } of resolvedFeedback) {
    if (overlappingItems?.length)
      for (const overlappingItem of overlappingItems) possiblyKnownItems.add(overlappingItem);
    if (item === undefined && kinds.includes(feedback.work.kind) && !feedback.setAside) unmatchedEntries.push(feedback);
  }
  const excludedByItem: typeof feedbackByItem = new Map();
  feedbackByItem.forEach((feedback, item) => feedback.setAside && excludedByItem.set(item, feedback));
  for (const item of excludedByItem.keys()) feedbackByItem.delete(item);
  const userHistory = buildUserHistory(feedbackByItem, unmatchedEntries, excludedByItem);
  for (const item of possiblyKnownItems) if (!feedbackByItem.has(item)) userHistory.excludedItems.push(item);
  return userHistory;
}
