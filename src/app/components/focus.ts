/**
 * Attachment for a list whose items are removed when acted on. Focus moves to the same control of the item now at that
 * index, and a double click or key repeat does not also act on that item. Controls are identified by `data-control`.
 */
export function manageListFocus(list: HTMLElement): () => void {
  const getItems = (): Element[] => [...list.querySelectorAll('article')];
  let lastFocus: { element: HTMLElement; index: number } | undefined;

  function recordFocus({ target }: FocusEvent): void {
    const element = target as HTMLElement;
    const item = list.contains(element) ? element.closest('article') : null;
    // Focus inside a dialog is temporary, so it is not recorded.
    if (!element.closest('dialog')) lastFocus = item ? { element, index: getItems().indexOf(item) } : undefined;
  }

  function restoreFocus(): void {
    if (!lastFocus || document.activeElement !== document.body) return;
    const items = getItems();
    const successor = items[Math.min(lastFocus.index, items.length - 1)];
    const control = lastFocus.element.isConnected
      ? lastFocus.element
      : (successor?.querySelector<HTMLElement>(`[data-control="${lastFocus.element.dataset.control}"]`) ??
        successor?.querySelector<HTMLElement>('a, button'));
    (control ?? document.querySelector('main'))?.focus({ preventScroll: true });
  }

  function suppressRepeat(event: MouseEvent | KeyboardEvent): void {
    const isRepeat =
      event instanceof KeyboardEvent ? event.repeat && /^(Enter| |\d)$/.test(event.key) : event.detail > 1;
    if (!isRepeat) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  document.addEventListener('focusin', recordFocus, options);
  document.addEventListener(
    'pointerdown',
    ({ target }) => list.contains(target as Node) || (lastFocus = undefined),
    options,
  );
  list.addEventListener('click', suppressRepeat, options);
  list.addEventListener('keydown', suppressRepeat, options);
  const observer = new MutationObserver(restoreFocus);
  observer.observe(list, { childList: true, subtree: true });
  return () => {
    controller.abort();
    observer.disconnect();
    queueMicrotask(restoreFocus);
  };
}

/** Focuses the primary control in `container`, because the previously focused control has been unmounted. */
export function focusPrimaryControl(container: HTMLElement): void {
  const control = container.querySelector('.primary:not(:disabled)') ?? container.querySelector('button, select, a');
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
