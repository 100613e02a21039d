/** Whether the event targets a text field, and so must not trigger a shortcut. */
export function isTextInputEvent({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.matches('textarea, input:not([type=range], [type=radio], [type=checkbox])')
  );
}
