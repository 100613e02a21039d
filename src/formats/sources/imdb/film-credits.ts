import { parseImdbIdNumber, scanDump, type ImdbDumps } from './dumps.ts';

const MAX_DIRECTORS = 4;
const MAX_CAST_MEMBERS = 5;

export interface FilmCredits {
  directors: string[][];
  cast: string[][];
}

/**
 * Returns the names of each film's directors and top-billed cast. Ids that are absent from the `names` dump are
 * omitted.
 */
export async function readFilmCredits({ crew, principals, names }: ImdbDumps, filmIds: number[]): Promise<FilmCredits> {
  if (!names || !(crew || principals)) return { directors: [], cast: [] };
  const films = new Map(filmIds.map((id) => [id, { directors: [] as number[], cast: [] as number[] }]));
  const nameById = new Map<number, string>();
  const isFilm = (id: number): boolean => films.has(id);
  function addCredit(nameIds: number[] | undefined, nameId: number, maxCount: number): void {
    if (!nameIds || nameIds.length >= maxCount || nameIds.includes(nameId)) return;
    nameIds.push(nameId);
    nameById.set(nameId, '');
  }

  if (crew) {
    await scanDump(crew, ['directors'], isFilm, (id, [directors]) => {
      for (const director of directors.split(',').filter(Boolean))
        addCredit(films.get(id)?.directors, parseImdbIdNumber(director), MAX_DIRECTORS);
    });
  }
  if (principals) {
    // The dump lists each film's principals in billing order.
    await scanDump(principals, ['nconst', 'category'], isFilm, (id, [nameId, category]) => {
      if (category === 'actor' || category === 'actress')
        addCredit(films.get(id)?.cast, parseImdbIdNumber(nameId), MAX_CAST_MEMBERS);
      if (category === 'director') addCredit(films.get(id)?.directors, parseImdbIdNumber(nameId), MAX_DIRECTORS);
    });
  }
  await scanDump(
    names,
    ['primaryName'],
    (id) => nameById.has(id),
    (id, [name]) => void nameById.set(id, name),
  );

  const resolveNames = (role: keyof FilmCredits): string[][] =>
    filmIds.map((id) => films.get(id)?.[role].flatMap((nameId) => nameById.get(nameId) || []) ?? []);
  return { directors: resolveNames('directors'), cast: resolveNames('cast') };
}
