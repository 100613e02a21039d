import type { Vocabulary } from '../domain/catalog.ts';
import { formatKm } from '../domain/number-text.ts';
import type { Constraint } from '../domain/constraints.ts';
import type { ConstraintSearchResult, Critique, ResultItem, ResultReason } from '../domain/search.ts';
import { formatExpressions } from '../recommender/search/expression.ts';
import { capitalizeFirst } from '../util/text.ts';

const MAX_PRINTED_CRITIQUES = 8;

interface ConstraintChangeJson {
  /** The constraint as entered, and the expressions that replace it. */
  from: string;
  to: string[];
}

interface SearchResultJson {
  count: number;
  items: (Pick<ResultItem, 'id' | 'attributes' | 'km'> & {
    title: string;
    reasons: string[];
    year?: number;
    score: number;
  })[];
  conflicts: string[][];
  repairs: { drop: string[]; count: number }[];
  relaxations: { moves: ConstraintChangeJson[]; count: number }[];
  suggestions: { add: string[]; count: number }[];
  critiques: { kind: 'simple' | 'dynamic'; text: string; critique: string[]; count: number; support: number }[];
}

function formatReason({ kind, text }: ResultReason): string {
  return kind === 'meets' || kind === 'misses' ? `${capitalizeFirst(kind)} “${text}”` : text;
}

/** `expressions` holds each constraint of the query as the user entered it. */
export function toSearchResultJson(result: ConstraintSearchResult, expressions: string[]): SearchResultJson {
  const { conflicts = [], repairs = [], relaxations = [] } = result.diagnosis ?? {};
  const getExpressions = (indices: number[]): string[] => indices.map((index) => expressions[index]);
  const toChangeJson = ({
    constraintIndex: index,
    relaxedConstraint,
  }: {
    constraintIndex: number;
    relaxedConstraint: Constraint;
  }): ConstraintChangeJson => ({ from: expressions[index], to: formatExpressions(relaxedConstraint) });
  const toCritiquesJson = (kind: 'simple' | 'dynamic', critiqueList: Critique[]): SearchResultJson['critiques'] =>
    critiqueList.map(({ changes, count }) => ({
      kind,
      text: changes.map(({ text }) => text).join(', '),
      critique: changes.map(({ key }) => key),
      count,
      support: count / result.count,
    }));
  return {
    count: result.count,
    items: result.items.map(({ id, work: { title, year }, attributes, utility, km, reasons }) => ({
      id,
      title,
      year,
      attributes,
      score: utility,
      km,
      reasons: reasons.length > 0 ? reasons.map(formatReason) : ['Nothing rules it out'],
    })),
    conflicts: conflicts.map(getExpressions),
    repairs: repairs.map(({ constraintIndices, count }) => ({ drop: getExpressions(constraintIndices), count })),
    relaxations: relaxations.map(({ adjustments, count }) => ({ moves: adjustments.map(toChangeJson), count })),
    suggestions: result.suggestions.map(({ constraint, count }) => ({ add: formatExpressions(constraint), count })),
    critiques: [
      ...toCritiquesJson('dynamic', result.dynamicCritiques),
      ...toCritiquesJson('simple', result.simpleCritiques),
    ],
  };
}

export function formatSearchResultLines(result: SearchResultJson, vocabulary: Vocabulary): string[] {
  const formatItemCount = (count: number): string => `${count} ${count === 1 ? vocabulary.item : vocabulary.items}`;
  const formatSection = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', heading, ...lines.map((line) => `  ${line}`)] : [];
  const formatChange = ({ from, to }: ConstraintChangeJson): string => `change ${from} to ${to.join(' and ')}`;
  return [
    result.count === 0 ? 'Nothing matches.' : `${formatItemCount(result.count)} found.`,
    ...result.items.flatMap(({ id, title, year, km, reasons }, index) => {
      const heading = `${index + 1}. ${title}${year ? ` (${year})` : ''} [${id}]${km === undefined ? '' : `, ${formatKm(km)}`}`;
      return [heading, `   ${reasons.join('; ')}`];
    }),
    ...formatSection(
      'Nothing meets:',
      result.conflicts.map((conflict) => conflict.join(' together with ')),
    ),
    ...formatSection('You could:', [
      ...result.relaxations.map(
        ({ moves, count }) => `${moves.map(formatChange).join(' and ')}: ${formatItemCount(count)}`,
      ),
      ...result.repairs.map(({ drop, count }) => `drop ${drop.join(' and ')}: ${formatItemCount(count)}`),
    ]),
    ...formatSection(
      'Like it, but (--critique):',
      result.critiques
        .slice(0, MAX_PRINTED_CRITIQUES)
        .map(({ text, critique, count }) => `${text} (${critique.join(' ')}): ${formatItemCount(count)}`),
    ),
    ...formatSection(
      'To narrow it down (--where):',
      result.suggestions.map(({ add, count }) => `${add.join(' and ')}: ${formatItemCount(count)}`),
    ),
  ];
}
