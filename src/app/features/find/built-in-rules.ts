import type { LabelsConstraint } from '../../../domain/constraints.ts';
import type { ConstraintRule } from '../../../domain/search.ts';
import { requireGenres } from '../../../domain/synonyms.ts';

const excludeGenres = (...labels: string[]): LabelsConstraint => ({ ...requireGenres(...labels), exclude: true });
const excludeTags = (...labels: string[]): LabelsConstraint => ({ ...excludeGenres(...labels), attribute: 'tags' });

/** Rules for films and series. Each is restricted to the attributes and labels that the selected kind has. */
export const VIEWING_RULES: ConstraintRule[] = [
  {
    name: 'Watching with children',
    requirements: [
      requireGenres('Children', 'Family'),
      { ...excludeGenres('teen', 'adult'), attribute: 'audience' },
      excludeGenres('Horror', 'Thriller', 'Crime', 'War'),
      excludeTags('gore', 'violence', 'nudity', 'sex', 'drugs', 'disturbing'),
    ],
  },
  {
    name: 'Date night',
    requirements: [
      { ...requireGenres('Romance'), weight: 4 },
      { ...requireGenres('Comedy'), weight: 1 },
      excludeGenres('Children'),
    ],
  },
  {
    name: 'Easily scared',
    requirements: [excludeGenres('Horror', 'Thriller'), excludeTags('gore', 'scary', 'disturbing')],
  },
  {
    name: 'In need of cheering up',
    requirements: [
      requireGenres('Comedy', 'Musical'),
      excludeGenres('Drama', 'War', 'Horror'),
      excludeTags('depressing', 'sad'),
    ],
  },
  { name: 'Up early tomorrow', requirements: [{ kind: 'range', attribute: 'runtime', max: 100 }] },
];
