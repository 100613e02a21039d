/** Resolves in a task after the next frame has been rendered. */
export function waitForNextFrame(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
