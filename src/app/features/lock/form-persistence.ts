/**
 * Browsers write the values of form controls to their session and autofill files, unless `autocomplete` is `off`. This
 * sets it on every present and future control. Returns a function that stops it.
 */
export function disableFormPersistence(): () => void {
  function updateControls(): void {
    for (const control of document.querySelectorAll(':is(input, textarea, select):not([autocomplete])'))
      control.setAttribute('autocomplete', 'off');
  }

  const observer = new MutationObserver(updateControls);
  observer.observe(document.body, { childList: true, subtree: true });
  updateControls();
  return () => observer.disconnect();
}
