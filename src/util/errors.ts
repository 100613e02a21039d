/** Invalid user input. The message states the cause and is displayed verbatim. */
export class InputError extends Error {
  // `name` survives serialization across the worker boundary; the class does not.
  override name = 'InputError';
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
