import type { ItemCard } from '../../../domain/items.ts';
import { isBuiltInKind } from '../../../domain/kinds.ts';
import { formatLabelPhrase } from '../../../domain/label-phrases.ts';
import { capitalizeFirst } from '../../../util/text.ts';
import { formatItemAttributes, formatRuntime } from '../../services/format-attributes.ts';

/** Attribute roles that the page heading already shows. */
const HEADING_ROLES = ['kind', 'year', 'genre', 'synopsis'];
const CREATOR_LABEL_BY_KIND: Record<string, string> = { film: 'Directed by', series: 'Made by', book: 'Written by' };

/** The attributes that the item page lists below its heading. A custom table's labels and values are unchanged. */
export function formatFacts(card: ItemCard): { label: string; text: string }[] {
  const { kind } = card.work;
  const rows = formatItemAttributes(card, Infinity).filter(
    ({ attribute: { name, role = '' } }) =>
      !HEADING_ROLES.includes(role) && !(name === 'runtime' && formatRuntime(card)),
  );
  if (!isBuiltInKind(kind)) return rows.map(({ attribute: { label }, text }) => ({ label, text }));

  const getText = (role: string): string | undefined => rows.find(({ attribute }) => attribute.role === role)?.text;
  return rows.flatMap(({ attribute, text }) => {
    const { label, role } = attribute;
    switch (role) {
      case 'creator':
        return { label: CREATOR_LABEL_BY_KIND[kind], text };
      case 'series':
        return { label, text: getText('seriesNumber') ? `${text}, part ${getText('seriesNumber')}` : text };
      case 'seriesNumber':
        return getText('series') ? [] : { label, text };
      case 'audience':
        return { label, text: capitalizeFirst(formatLabelPhrase(attribute, [text]) ?? text) };
      default:
        return { label, text: capitalizeFirst(text) };
    }
  });
}
