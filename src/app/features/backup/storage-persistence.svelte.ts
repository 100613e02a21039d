/** Tracks whether this origin's storage is protected from eviction. */
export class StoragePersistence {
  /** `refused` means that a request in this session was denied; `off` means not persistent and not yet requested. */
  status = $state<'granted' | 'off' | 'refused' | 'unsupported'>();

  /** Safari, and every browser on iOS, deletes a site's data after seven days without a visit, unless it is installed. */
  readonly expiresInSevenDays =
    navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;

  constructor() {
    void this.#updateStatus(navigator.storage?.persisted?.(), 'off');
  }

  request(): Promise<void> {
    return this.#updateStatus(navigator.storage?.persist?.(), 'refused');
  }

  async #updateStatus(response: Promise<boolean> | undefined, deniedStatus: 'off' | 'refused'): Promise<void> {
    const isGranted = await response?.catch(() => undefined);
    this.status = isGranted === undefined ? 'unsupported' : isGranted ? 'granted' : deniedStatus;
  }
}
