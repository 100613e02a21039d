/** Scrolls to `top` as soon as the page is tall enough, unless the user interacts first. Returns a cancel function. */
export function restoreScrollPosition(top: number): () => void {
  const controller = new AbortController();
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) cancelRestore();
  });

  function cancelRestore(): void {
    observer.disconnect();
    controller.abort();
  }

  observer.observe(document.body);
  for (const eventType of ['wheel', 'pointerdown', 'keydown'])
    addEventListener(eventType, cancelRestore, { signal: controller.signal });
  return cancelRestore;
}
