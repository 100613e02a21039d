import type { EntryState } from '../../domain/profile.ts';
import { normalizeText } from '../../util/text.ts';

/** Tested in order against the cell's letters, so that negated and future forms have precedence over "read". */
const STATUS_PATTERNS: [state: EntryState, pattern: RegExp][] = [
  [
    'dismissed',
    /dnf|(not|n t) ?finish|unfinished|abandon|abbandon|ga?i?ven? ?up|dropped|stopped|not ?interest|never ?(again|$)|ignored|dismissed|skipped|abgebrochen/,
  ],
  [
    'saved',
    /^(not|un|no|non|pas|nicht|noch nicht|haven t) ?(yet )?(watched|seen|read|started|vist[oa]|vu|lu|leido|gesehen|gelesen)|^not yet|(^| )to ?(be )?(watch|read|see|do)|^(want|plan(ned|ning| |to)|wish|watch ?list|watch later|backlog|queue|tbr|saved|up next|(on )?hold|onhold|paused|pending|pendiente)|^(currently )?reading$|^in progress$|^started$|^(a (voir|lire)|por (ver|leer)|da (vedere|leggere)|merkliste|geplant)$/,
  ],
  [
    'seen',
    /^(already |have )?(re ?)?(read|watched|seen)( |$)|^(finished|completed?|done|rated|(currently |re ?)?watching|gesehen|gelesen|vue?|lue?|vist[oa]|leido|letto|lido|gezien|gelezen)$/,
  ],
];

const AFFIRMATIVE = /^(y|yes|true|x|1|ja|oui|si|sim|wahr|vrai|[✓✔✅☑]\uFE0F?)$/;
const NEGATIVE = /^(n|no|false|0|nein|nee|non|nao|falsch|faux|[✗✘❌☐])$/;

/** Parses a shelf or list name such as "Want to Read", "plantowatch" or "did-not-finish". */
export function parseStatus(cell: string): EntryState | undefined {
  if (cell === '' || cell.length > 40) return undefined;
  const words = normalizeText(cell)
    .replace(/\P{L}+/gu, ' ')
    .trim();
  return STATUS_PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function parseBoolean(cell: string): boolean | undefined {
  const text = normalizeText(cell);
  return AFFIRMATIVE.test(text) || (NEGATIVE.test(text) ? false : undefined);
}

/** Also accepts yes and no if `columnName` is itself a status, such as "Watched?" or "Watchlist". */
export function createStatusParser(columnName: string): (cell: string) => EntryState | undefined {
  const columnState = parseStatus(columnName);
  return (cell) => {
    const isChecked = cell === '' ? false : parseBoolean(cell);
    if (!columnState || isChecked === undefined) return parseStatus(cell);
    if (isChecked) return columnState;
    return columnState === 'seen' ? 'saved' : undefined;
  };
}
