// URLs are logged and synced, and a page cannot erase the state of its other history entries. So a history entry holds
// only a random id, and the screen's state is stored under that id in `sessionStorage`. Browsers write that to
// disk, so states stay in memory unless the library is known to have no lock.

export type ScreenState = Record<string, unknown>;

const KEY_PREFIX = 'hushpick-screen/';
/** Browsers retain about 50 history entries in a tab. */
const MAX_STATE_COUNT = 100;

/** JSON text by key, which is also how `Storage` exposes its items. */
type StateStore = Record<string, string>;

/** Undefined while states are written to `sessionStorage`. */
let memoryStore: StateStore | undefined = {};

/** Ids sort by creation time. */
export function createScreenId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** Storage can be disabled or full, which costs only the state that Back and a reload would restore. */
function withStorage<Result>(action: (storage: StateStore) => Result): Result | undefined {
  try {
    return action(sessionStorage);
  } catch {
    return undefined;
  }
}

function deleteStates(store: StateStore, selectKeys: (sortedKeys: string[]) => string[]): void {
  const keys = Object.keys(store).filter((key) => key.startsWith(KEY_PREFIX));
  for (const key of selectKeys(keys.sort())) Reflect.deleteProperty(store, key);
}

/** Moves this tab's states to `sessionStorage` if `isPersistent`, and to memory otherwise. */
export function setScreenStatePersistence(isPersistent: boolean): void {
  withStorage((storage) => {
    const pendingStates = memoryStore;
    memoryStore = isPersistent ? undefined : { ...storage, ...pendingStates };
    if (isPersistent) Object.assign(storage, pendingStates);
    else deleteStates(storage, (keys) => keys);
  });
}

export function readScreenState(id: string): ScreenState {
  const key = KEY_PREFIX + id;
  return withStorage((storage) => JSON.parse(memoryStore?.[key] ?? storage[key] ?? '{}') as ScreenState) ?? {};
}

export function writeScreenState(id: string, state: ScreenState): void {
  withStorage((storage) => {
    const store = memoryStore ?? storage;
    deleteStates(store, (keys) => keys.slice(0, -MAX_STATE_COUNT));
    store[KEY_PREFIX + id] = JSON.stringify(state);
  });
}

/** Deletes this tab's stored states: all of them, or those of other history entries that contain one of `titles`. */
export function deleteScreenStates(titles?: readonly string[]): void {
  const quotedTitles = titles?.map((title) => JSON.stringify(title));
  withStorage((storage) => {
    const store = memoryStore ?? storage;
    const isSelected = (key: string): boolean =>
      !quotedTitles || (key !== KEY_PREFIX + history.state && quotedTitles.some((title) => store[key].includes(title)));
    deleteStates(store, (keys) => keys.filter(isSelected));
  });
}
