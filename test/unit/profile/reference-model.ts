// A reference for the merge model. A device is a set of operations that is never compacted, and an entry is the replay of
// its title's operations in clock order.

const DAY_MS = 86_400_000;
const PRECEDENCE = { saved: 1, dismissed: 1, seen: 2, rated: 3 };

export interface Operation {
  type: 'feedback' | 'tag' | 'remove' | 'reinstate' | 'undo-import';
  clock: string;
  title?: string;
  importId?: string;
  state?: keyof typeof PRECEDENCE;
  rating?: number;
  date?: string;
  clearsRating?: boolean;
  tag?: string;
  isAdded?: boolean;
  /** For a tag, the feedback that was shown. */
  shown?: Operation;
  /** For the undo of a removal, the operations that return. */
  operations?: Operation[];
}

const isLaterDay = (date: string | undefined, clock: string) => Date.parse(date!) - parseInt(clock, 36) > DAY_MS;
const sortByClock = (operations: Iterable<Operation>) =>
  [...operations].sort((a, b) => (a.clock < b.clock ? -1 : a.clock > b.clock ? 1 : 0));

export function getEffectiveOperations(known: Set<Operation>, title: string): Operation[] {
  const undoneIds = [...known].filter(({ type }) => type === 'undo-import').map(({ importId }) => importId);
  let effective = new Set<Operation>();
  for (const operation of sortByClock(known).filter((other) => other.title === title)) {
    if (operation.type === 'remove') effective = new Set();
    else for (const member of operation.operations ?? [operation]) effective.add(member);
  }
  return sortByClock(effective).filter(({ importId }) => !importId || !undoneIds.includes(importId));
}

function isSuperseding(next: Operation, current: Operation): boolean {
  const isWeak = ({ state, clearsRating }: Operation) => (state === 'seen' || state === 'saved') && !clearsRating;
  const getDate = ({ date, clock }: Operation) => (isLaterDay(date, clock) ? undefined : date);
  if (!next.importId) return current.state !== 'rated' || !isWeak(next);
  if (PRECEDENCE[next.state!] < PRECEDENCE[current.state!]) return false;
  if (!current.importId) return (next.state === 'rated' && isWeak(current)) || isLaterDay(getDate(next), current.clock);
  return PRECEDENCE[next.state!] > PRECEDENCE[current.state!] || !(getDate(next)! < getDate(current)!);
}

export function getExpectedEntry(known: Set<Operation>, title: string) {
  let feedback: Operation | undefined;
  let shown: Operation | undefined;
  const tags = new Set<string>();
  const importedRows = new Set<string>();
  for (const operation of getEffectiveOperations(known, title)) {
    if (operation.type === 'tag') {
      tags[operation.isAdded ? 'add' : 'delete'](operation.tag!);
      shown = operation.shown;
      continue;
    }
    const row = [operation.state, operation.rating, operation.date].join();
    if (operation.importId && importedRows.has(row)) continue;
    if (operation.importId) importedRows.add(row);
    if (!feedback || isSuperseding(operation, feedback)) feedback = operation;
  }
  if (!feedback && !shown) return undefined;
  return { feedback: feedback ?? { ...shown!, clearsRating: false }, tags: [...tags].sort() };
}

/** An import does not bring back a removed title, unless its row is dated after the removal. */
export function isBlockedByRemoval(known: Set<Operation>, title: string, date: string | undefined): boolean {
  const operations = sortByClock(known).filter((operation) => operation.title === title);
  const removal = operations.findLast(({ type }) => type === 'remove');
  const isUndone = operations.some(({ type, shown }) => type === 'reinstate' && shown === removal);
  return !getExpectedEntry(known, title) && removal !== undefined && !isUndone && !isLaterDay(date, removal.clock);
}
