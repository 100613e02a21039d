// Wikipedia's text is under CC BY-SA, which cannot take on MovieLens's terms, so a catalog file stores it in a section
// of its own. It joins the items only in memory.
import * as v from 'valibot';
import { createStringArraySchema } from '../util/array-schemas.ts';
import type { SectionSpec } from './catalog.ts';
import type { ItemTable, TextAttribute } from './items.ts';

/** One element for each item; the empty string where there is none. */
export interface WikipediaLeads {
  texts: string[];
  articles: string[];
}

export const WIKIPEDIA_SECTION: SectionSpec<WikipediaLeads> = {
  name: 'wikipedia',
  version: 1,
  createSchema: (itemCount) =>
    v.object({ texts: createStringArraySchema(itemCount), articles: createStringArraySchema(itemCount) }),
};

/** Gives each item without a synopsis its lead, and an attribute that names the article, as the licence requires. */
export function withLeads(items: ItemTable, { texts, articles }: WikipediaLeads): ItemTable {
  const synopses = items.attributes.find(
    (attribute): attribute is TextAttribute => attribute.role === 'synopsis' && attribute.type === 'text',
  );
  const values = texts.map((text, item) => synopses?.values[item] || text);
  const creditedArticles = articles.map((article, item) => (synopses?.values[item] ? '' : article));
  return {
    ...items,
    attributes: [
      ...items.attributes.filter((attribute) => attribute !== synopses),
      { name: 'synopsis', label: 'Premise', role: 'synopsis', type: 'text', values },
      { name: 'wikipediaArticle', label: 'Summary from Wikipedia', type: 'text', values: creditedArticles },
    ],
  };
}
