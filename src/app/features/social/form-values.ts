import { normalizeName, TASTE_LIMITS } from '../../../domain/social.ts';
import { InputError } from '../../../util/errors.ts';

export function validateName(input: string): string {
  const name = normalizeName(input);
  if (name === '' || name.length > TASTE_LIMITS.nameLength) {
    throw new InputError(`Give a name of 1 to ${TASTE_LIMITS.nameLength} letters.`);
  }
  return name;
}

/** Contains no information about the user or the device. */
export function generateRandomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}

/** Returns a copy of `list` that contains `values` if `isIncluded`, and omits them otherwise. */
export function toggleValues<Value>(list: readonly Value[], isIncluded: boolean, ...values: Value[]): Value[] {
  return [...list.filter((value) => !values.includes(value)), ...(isIncluded ? values : [])];
}
