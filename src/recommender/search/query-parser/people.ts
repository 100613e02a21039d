import { greatest, sum } from 'd3-array';
import { distance as computeEditDistance } from 'fastest-levenshtein';
import type { Constraint, LabelsConstraint, TextConstraint } from '../../../domain/constraints.ts';
import { hasLabels, type ItemTable, type LabelAttribute } from '../../../domain/items.ts';
import { countColumnEntries } from '../../../math/csr-matrix.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { getAttributeByName } from '../attributes.ts';
import { countMentions } from '../keyword-index.ts';
import { getNormalizedTexts } from '../labels.ts';

/** A person with fewer items is not known by a surname alone. */
const MIN_ITEM_COUNT = 5;
/** A surname must have this many times more items than it has mentions outside names. */
const MIN_ITEMS_PER_MENTION = 3;
const PREFIX_LENGTH = 3;
/** A surname of this length is recognized despite one wrong letter, if the first name precedes it. */
const MIN_MISSPELLED_LENGTH = 7;
/** A first name identifies a person who has this many items, if nobody else with `MIN_ITEM_COUNT` has it. */
const MIN_FIRST_NAME_ITEM_COUNT = 15;
const SURNAME_PATTERN = / ((?:(?:de|del|di|le|van|von) )?(\S+))$/;

type PersonConstraint = LabelsConstraint | TextConstraint;

interface Person {
  label: string;
  /** The normalized words of the name. */
  words: string[];
  itemCount: number;
}

interface PersonIndex {
  peopleBySurname: Map<string, Person[]>;
  peopleByName: Map<string, Person[]>;
  /** Only people with `MIN_ITEM_COUNT` items, as in `peopleBySurname`, by the first letters of their name. */
  peopleByPrefix: Map<string, Person[]>;
}

/** Equal for spellings that differ in punctuation, spacing or middle initials: "J.R.R. Tolkien" and "jrr tolkien". */
const getNameKey = (name: string): string =>
  name.replace(/(?<=^\p{L}{2,} )(?:\p{L}\.? )+/u, '').replace(/[^\p{L}\p{N}]/gu, '');

const getPersonIndex = memoizeWeak(({ labels, codes }: LabelAttribute): PersonIndex => {
  const itemCounts = countColumnEntries({ indices: codes }, labels.length);
  const index: PersonIndex = { peopleBySurname: new Map(), peopleByName: new Map(), peopleByPrefix: new Map() };
  getNormalizedTexts(labels).forEach((name, code) => {
    const person = { label: labels[code], words: name.split(' '), itemCount: itemCounts[code] };
    const addPerson = (people: Map<string, Person[]>, key: string): unknown =>
      people.get(key)?.push(person) ?? people.set(key, [person]);
    if (/[ .]/.test(name)) addPerson(index.peopleByName, getNameKey(name));
    if (person.itemCount < MIN_ITEM_COUNT) return;
    addPerson(index.peopleByPrefix, name.slice(0, PREFIX_LENGTH));
    for (const surname of new Set(SURNAME_PATTERN.exec(name)?.slice(1))) addPerson(index.peopleBySurname, surname);
  });
  return index;
});

/** Returns the people whom `lookUp` finds among the creators or among the actors, whichever have more items. */
function findPeople(
  { attributes }: ItemTable,
  lookUp: (index: PersonIndex) => Person[] | undefined,
): { constraint: LabelsConstraint; itemCount: number } | undefined {
  if (!attributes.some(({ role, type }) => role === 'synopsis' && type === 'text')) return undefined;
  const candidates = attributes
    .filter(hasLabels)
    .filter(({ role }) => role === 'creator' || role === 'cast')
    .flatMap((attribute) => {
      const people = lookUp(getPersonIndex(attribute));
      if (!people?.length) return [];
      const labels = people.map(({ label }) => label);
      return {
        constraint: { kind: 'labels' as const, attribute: attribute.name, labels },
        itemCount: sum(people, ({ itemCount }) => itemCount),
      };
    });
  return greatest(candidates, ({ itemCount }) => itemCount);
}

const removePossessive = (phrase: string): string => phrase.replace(/'s?$/, '');

function findByFirstName({ peopleByPrefix }: PersonIndex, firstName: string): Person[] {
  const people = peopleByPrefix.get(firstName.slice(0, PREFIX_LENGTH))?.filter(({ words }) => words[0] === firstName);
  return people?.length === 1 && people[0].itemCount >= MIN_FIRST_NAME_ITEM_COUNT ? people : [];
}

/** Finds a person by the start of their first name and a surname that may have a wrong letter: "nic cage". */
function findByInformalName({ peopleByPrefix }: PersonIndex, name: string): Person[] | undefined {
  const [firstName, surname, ...otherWords] = name.split(' ');
  const maxDistance = +(surname.length >= MIN_MISSPELLED_LENGTH);
  const isMatch = ({ words }: Person): boolean =>
    words.length === 2 && words[0].startsWith(firstName) && computeEditDistance(words[1], surname) <= maxDistance;
  return otherWords.length > 0 ? undefined : peopleByPrefix.get(firstName.slice(0, PREFIX_LENGTH))?.filter(isMatch);
}

/** Parses the normalized `word` as a surname or a unique first name, unless it is also a common word. */
export function parseSingleName(items: ItemTable, word: string): LabelsConstraint | undefined {
  const name = removePossessive(word);
  const people =
    /^\p{L}{4,}$/u.test(name) &&
    findPeople(items, (index) => index.peopleBySurname.get(name) ?? findByFirstName(index, name));
  return people && people.itemCount >= MIN_ITEMS_PER_MENTION * countMentions(items, name)
    ? people.constraint
    : undefined;
}

/** Parses the normalized `phrase` of several words as a name that is no exact label: "ursula le guin's", "de niro". */
export function parsePersonName(items: ItemTable, phrase: string): LabelsConstraint | undefined {
  const name = removePossessive(phrase);
  if (!name.includes(' ')) return undefined;
  const key = getNameKey(name);
  const lookUp = (index: PersonIndex): Person[] | undefined =>
    index.peopleByName.get(key) ?? index.peopleBySurname.get(name) ?? findByInformalName(index, name);
  return findPeople(items, lookUp)?.constraint;
}

/** Returns the first of `constraints` that requires a creator or an actor. */
export function findPersonConstraint(items: ItemTable, constraints: Constraint[]): PersonConstraint | undefined {
  return constraints.find((constraint): constraint is PersonConstraint => {
    const role = getAttributeByName(items, constraint.attribute)?.role;
    return (role === 'creator' || role === 'cast') && !(constraint as PersonConstraint).exclude;
  });
}
