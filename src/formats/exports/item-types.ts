import { normalizeText } from '../../util/text.ts';

/** Tested in order: a "TV Movie" is a film, and a "TV Episode" is not a series. */
const TYPE_PATTERNS: [type: string, pattern: RegExp][] = [
  ['game', /game|gioco|\bjeu\b|juego|jogo|spiel$|गेम/],
  ['podcast', /podcast/],
  ['episode', /episod|folge|एपिसोड/],
  ['film', /movie|film|feature|pelicula|^(tv ?)?short$/],
  ['book', /book|novel|buch|livre|libro|livro|manga|comic|paperback|hardcover/],
  ['series', /seri|सीरीज|^(tv|(tv ?)?shows?|television|anime|season|ova|ona)$/],
  ['album', /^album$/],
];

/** Parses a cell of a type column, in several languages, to an item kind or `episode`. */
export function parseItemType(cell: string): string | undefined {
  const text = cell.length > 40 ? '' : normalizeText(cell);
  return TYPE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
}
