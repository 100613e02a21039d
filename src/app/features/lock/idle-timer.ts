export const DEFAULT_IDLE_TIMEOUT_MINUTES = 15;

const CHECK_INTERVAL_MS = 1000;
const INPUT_EVENT_TYPES = ['pointerdown', 'pointermove', 'keydown', 'wheel', 'input'];

/**
 * Calls `onTimeout` when no unlocked tab has had input for `getTimeoutMs()`. It compares wall-clock times, because
 * timers stop while the device sleeps. Returns a function that stops it.
 */
export function startIdleTimer(getTimeoutMs: () => number, onTimeout: () => void): () => void {
  const channel = new BroadcastChannel('hushpick-activity');
  const controller = new AbortController();
  const options = { capture: true, passive: true, signal: controller.signal };
  let lastInputTime = 0;

  function recordInput(): void {
    lastInputTime = Date.now();
    channel.postMessage(lastInputTime);
  }

  function checkTimeout(): void {
    if (Date.now() - lastInputTime >= getTimeoutMs()) onTimeout();
  }

  function handleInput(): void {
    // The first input after the device wakes can precede the next check.
    checkTimeout();
    if (Math.abs(Date.now() - lastInputTime) >= CHECK_INTERVAL_MS) recordInput();
  }

  channel.onmessage = ({ data }) => (lastInputTime = Math.max(lastInputTime, data));
  recordInput();
  for (const type of INPUT_EVENT_TYPES) addEventListener(type, handleInput, options);
  document.addEventListener('visibilitychange', checkTimeout, options);
  const interval = setInterval(checkTimeout, CHECK_INTERVAL_MS);
  return () => {
    clearInterval(interval);
    controller.abort();
    channel.close();
  };
}
