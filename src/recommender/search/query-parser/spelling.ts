import { normalizeText } from '../../../util/text.ts';

/** Abbreviations and contractions as people type them. */
const SPELLINGS = new Map(
  Object.entries({
    arent: "aren't",
    cant: "can't",
    doesnt: "doesn't",
    dont: "don't",
    havent: "haven't",
    hes: "he's",
    im: "i'm",
    isnt: "isn't",
    ive: "i've",
    shes: "she's",
    thats: "that's",
    whats: "what's",
    wont: "won't",
    abt: 'about',
    ppl: 'people',
    recs: 'recommendations',
    smth: 'something',
    sth: 'something',
    w: 'with',
    'w/': 'with',
    'w/o': 'without',
    wanna: 'want to',
  }),
);

export function normalizeRequest(input: string): string {
  const words = normalizeText(input)
    .replaceAll('’', "'")
    .replace(/(?<=\d0'?s)\/(?=\d)/g, ' or ')
    .trim()
    .split(/\s+/);
  return words.map((word) => SPELLINGS.get(word) ?? word).join(' ');
}
