import { InvalidArgumentError } from 'commander';

/** Returns a parser for a numeric option from `min` to `max`, inclusive. */
export function createNumberParser(min: number, max: number, { integer = false } = {}): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max && (!integer || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${integer ? 'whole number' : 'number'} from ${min} to ${max}.`);
  };
}

/** Accumulates the values of a repeatable option. */
export function collectValues(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}
