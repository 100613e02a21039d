// Reads who a request is for, such as "my 6 year old" or "date night". Those words describe the viewers, not a plot.
import { DEFAULT_SOFT_WEIGHT, type Constraint } from '../../../domain/constraints.ts';
import { requireGenres } from '../../../domain/synonyms.ts';
import { normalizeNumbers } from './number-words.ts';

const requireAudiences = (...labels: string[]): Constraint => ({ kind: 'labels', attribute: 'audience', labels });
const preferLabels = (attribute: string, ...labels: string[]): Constraint => ({
  kind: 'labels',
  attribute,
  labels,
  weight: DEFAULT_SOFT_WEIGHT,
});
const preferMoods = (...labels: string[]): Constraint => preferLabels('moods', ...labels);

const FOR_YOUNG_CHILDREN = [requireGenres('Children', 'Family'), requireAudiences('all')];
const FOR_CHILDREN = [requireAudiences('all', 'family'), preferLabels('genres', 'Children', 'Family', 'Young Adult')];
const FOR_TEENAGERS = [requireAudiences('family', 'teen')];
const MAX_YOUNG_CHILD_AGE = 6;
const MAX_CHILD_AGE = 12;
const MAX_TEENAGER_AGE = 17;

const RELATIVE_CHILD = '(?:sons?|daughters?|nieces?|nephews?|boys?|girls?|kids?|child|children|twins|brother|sister)';
const OWN = '(?:(?:with|for|to|and) )?(?:my|our)';
const OWN_OR_ANY = `(?:${OWN}|(?:with|for|to)(?: a (?:bunch|group) of| an?| the| some| two)?)`;
const AGE_PATTERN = RegExp(
  `\\b${OWN_OR_ANY} (\\S+?)(?: (?:and|to|or) \\S+?)?[ -](?:years?[ -]olds?|y/?o)\\b(?: ${RELATIVE_CHILD}\\b)?`,
);
const AGE_AFTER_NOUN_PATTERN = RegExp(
  `\\b(?:${OWN_OR_ANY}|babysitting)(?: \\w+)? ${RELATIVE_CHILD},? (?:\\(|age[ds]? |who(?:'s| is| are) )(\\w+)(?:(?:, ?| and | to |-)\\d+)*\\)?`,
);
/** A relative who is the subject of one of these verbs is part of the request's subject, and no viewer. */
const BIOGRAPHICAL_VERB_PATTERN = /^ (?:came|was|were|lived|grew|served|fought|worked|died|passed|(?:is|are) from)\b/;

interface Company {
  pattern: string;
  constraints: Constraint[];
  /** Used only if the request says nothing else. */
  defaultConstraints?: Constraint[];
  /** Such viewers say nothing about what suits them, and their words would select topics about marriage. */
  isIncidental?: boolean;
}

const COMPANIES: Company[] = [
  {
    pattern: `${OWN_OR_ANY} (?:toddlers?|preschoolers?|little ones?|(?:small|little|young) (?:kids|children))|bedtime`,
    constraints: FOR_YOUNG_CHILDREN,
  },
  {
    pattern: `${OWN_OR_ANY} (?:teenage (?:${RELATIVE_CHILD}|sleepover)|teenagers?|teens?)(?: ${RELATIVE_CHILD})?`,
    constraints: FOR_TEENAGERS,
    defaultConstraints: [preferMoods('exciting', 'funny')],
  },
  {
    pattern: `${OWN} (?:(?:little|young|younger) ${RELATIVE_CHILD}|sons?|daughters?|nieces?|nephews?|kids?|child|children|grand(?:kids|children|sons?|daughters?))|with (?:the )?kids|family (?:movie |film )?night|(?:with|for) (?:my|the) (?:whole |entire )?family|(?:for )?all ages`,
    constraints: FOR_CHILDREN,
  },
  {
    pattern: `(?:${OWN}|with|for|visiting)(?: \\d+[ -]year[ -]old| elderly)? (?:grand(?:ma|mother|pa|father|d?ad|parents)|gran|granny|nan|nana)`,
    constraints: [requireAudiences('all', 'family'), preferMoods('gentle', 'cozy', 'feel-good')],
  },
  {
    pattern: `(?:(?:${OWN}|with the)(?: \\w+)? (?:parents|in[ -]laws|(?:mother|father)[ -]in[ -]law)|^(?:the )?in[ -]laws)(?: are (?:over|visiting|coming|staying|here)(?: over)?)?`,
    constraints: [requireAudiences('all', 'family', 'teen')],
    defaultConstraints: [preferMoods('gentle', 'cozy', 'feel-good')],
  },
  {
    pattern: `${OWN} (?:mum|mom|mother|dad|father)`,
    constraints: [],
    defaultConstraints: [requireAudiences('all', 'family', 'teen'), preferMoods('feel-good', 'moving')],
  },
  {
    pattern: `(?:for )?(?:an? |our |my )?(?:\\d+\\w\\w )?(?:wedding (?=anniv))?(?:(?:first|second|third) date(?: night)?|date(?= movie| film)|date night|anniversary|valentine'?s(?: day)?)`,
    constraints: [preferMoods('romantic'), preferMoods('feel-good', 'funny', 'witty')],
  },
  {
    pattern: `${OWN} (?:partner|wife|husband|girlfriend|boyfriend|gf|bf|fiancee?|other half)|for (?:a couple|couples)`,
    constraints: [],
    defaultConstraints: [preferMoods('romantic', 'feel-good', 'witty')],
    isIncidental: true,
  },
  {
    pattern: `(?:for )?(?:an? )?girls'? night(?: in)?|with (?:the|my) (?:girls|girlfriends)`,
    constraints: [preferMoods('funny', 'feel-good')],
    defaultConstraints: [preferLabels('themes', 'friendship'), preferMoods('romantic')],
  },
  {
    pattern: `(?:with|for) (?:the |my |some |a (?:big )?(?:group|bunch) of )?(?:friends|mates|guys|lads|boys|buddies|roommates|flatmates|housemates|coworkers|colleagues)|${OWN} (?:best friend|friend|roommate|flatmate|brother|sister)|(?:for|with) a (?:big |large )?(?:group|crowd|party|sleepover)|(?:office|work|team|dorm)(?= (?:movie|film) night)`,
    constraints: [],
    defaultConstraints: [preferMoods('funny', 'exciting')],
  },
  {
    pattern: `(?<=book )club(?: pick| that [^,]*)?`,
    constraints: [preferLabels('genres', 'Literary')],
  },
  { pattern: `(?:by myself|on my own|(?<=watch |watching |read )alone)`, constraints: [] },
];

function getConstraintsForAge(age: number): Constraint[] {
  if (age <= MAX_YOUNG_CHILD_AGE) return FOR_YOUNG_CHILDREN;
  return age <= MAX_CHILD_AGE ? FOR_CHILDREN : FOR_TEENAGERS;
}

/** What the viewers like is part of the request, and what they dislike is excluded. */
function rewriteViewerClause(text: string): string {
  return text
    .replace(/^,? (?:s?he|who)(?:'s| is) \d+(?: and)?/, ' who')
    .replace(
      /^(?:,? (?:who|that|and|but|s?he|they))* (?:hates?|dislikes?|(?:doesn't|don't) (?:like|do)|can't (?:stand|handle|do)|(?:is|are) (?:scared|afraid) of)\b/,
      ', no',
    )
    .replace(
      /^(?:,? (?:who|that|s?he|they))*(?: only| really)?(?: (?:loves?|likes?|enjoys?|watches)|(?:'s| is| are)(?: really)? (?:into|obsessed with))\b([^,]*)/,
      (_, interests: string) => `,${interests.replace(/ and (?!i |we )/g, ' or ')}`,
    )
    .replace(/^ (?:will|would|can|could|might)(?: all| both| actually)* (?:love|like|enjoy|watch)\b/, ',');
}

export interface ParsedCompany {
  constraints: Constraint[];
  defaultConstraints: Constraint[];
  remainingText: string;
  isIncidental?: boolean;
}

/** Removes the viewers from the normalized `text`. A match within a plot, after "about" or "where", is no viewer. */
export function parseCompany(text: string): ParsedCompany {
  const parsed: ParsedCompany = { constraints: [], defaultConstraints: [], remainingText: text };
  function removeMatch(match: RegExpExecArray | null): boolean {
    const precedingText = parsed.remainingText.slice(0, match?.index);
    if (!match || /\b(?:about|where|who)\b(?![^,]*\b(?:watch|read))[^,]*$/.test(precedingText)) return false;
    const followingText = parsed.remainingText.slice(match.index + match[0].length);
    if (BIOGRAPHICAL_VERB_PATTERN.test(followingText)) return false;
    parsed.remainingText = `${precedingText},${rewriteViewerClause(followingText)}`;
    return true;
  }

  const ageMatch = AGE_PATTERN.exec(text) ?? AGE_AFTER_NOUN_PATTERN.exec(text);
  const age = Number(normalizeNumbers(ageMatch?.[1] ?? '') || NaN);
  if (age <= MAX_TEENAGER_AGE && removeMatch(ageMatch)) parsed.constraints.push(...getConstraintsForAge(age));
  for (const { pattern, constraints, defaultConstraints = [], isIncidental } of COMPANIES) {
    if (!removeMatch(RegExp(`\\b(?:${pattern})\\b(?!')`).exec(parsed.remainingText))) continue;
    const isNewAttribute = ({ attribute }: Constraint): boolean =>
      parsed.constraints.every((other) => other.attribute !== attribute);
    parsed.constraints.push(...constraints.filter(isNewAttribute));
    parsed.isIncidental ||= isIncidental;
    parsed.defaultConstraints.push(...defaultConstraints.filter(isNewAttribute));
  }
  return parsed;
}
