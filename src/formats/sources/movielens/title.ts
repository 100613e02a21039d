export interface FilmTitle {
  title: string;
  otherTitles: string[];
  year: number;
}

const TRAILING_ARTICLE =
  /^(.+?), (the|an?|l[aeo]s?|l'|el|il|gli|un[ae]?|der|das|eine?|het|de[nt]|ett|die|de|en|os?|as|i)(:.*)?$/i;
/** These articles can also be the last word of an English title, as in "Die, Mommie, Die". */
const AMBIGUOUS_ARTICLE = /^(die|de|en|os?|as|i)$/i;

function moveArticleToFront(title: string): string {
  const [, name, article, subtitle = ''] = TRAILING_ARTICLE.exec(title) ?? [];
  if (!name || (AMBIGUOUS_ARTICLE.test(article) && name.includes(','))) return title;
  return `${article[0].toUpperCase()}${article.slice(1)}${article.endsWith("'") ? '' : ' '}${name}${subtitle}`;
}

/** Returns the index of the `(` that matches the final `)` of `text`, or -1. */
function findTrailingParenthesisStart(text: string): number {
  if (!text.endsWith(')')) return -1;
  for (let index = text.length - 1, depth = 0; index >= 0; index--) {
    depth += Number(text[index] === ')') - Number(text[index] === '(');
    if (depth === 0) return index;
  }
  return -1;
}

/**
 * Parses a title such as "City of Lost Children, The (Cité des enfants perdus, La) (1995)". `year` is NaN if absent.
 */
export function parseFilmTitle(rawTitle: string): FilmTitle {
  const normalized = rawTitle.slice(0, 1000).normalize().replaceAll('&amp;', '&').replace(/\s+/g, ' ').trim();
  const yearMatch = /^(.+?) ?\((\d{4})(?: ?[-–] ?\d{0,4})?\)+$/.exec(normalized);
  let title = yearMatch?.[1] ?? normalized;
  const otherTitles: string[] = [];
  // In "Birdman or (The Unexpected Virtue of Ignorance)" the parentheses are part of the title.
  for (
    let index;
    (index = findTrailingParenthesisStart(title)) > 1 &&
    title[index - 1] === ' ' &&
    !/(\bor|:) $/i.test(title.slice(0, index));
  ) {
    const otherTitle = title
      .slice(index + 1, -1)
      .replace(/^a\.?k\.?a\b\.? ?/i, '')
      .trim();
    if (otherTitle) otherTitles.unshift(moveArticleToFront(otherTitle));
    title = title.slice(0, index - 1);
  }
  title = moveArticleToFront(title);
  return { title, otherTitles: otherTitles.filter((otherTitle) => otherTitle !== title), year: Number(yearMatch?.[2]) };
}
