/**
 * Decides whether a phrase describes the work or its plot. In "a short French war film" each phrase is a constraint.
 * In "a short man", "the French ambassador" and "a war of words" none is.
 *
 * A noun group is a maximal run of tokens without a function word. A plot clause runs from a word such as "about" or
 * "who" to the next comma or "but".
 */
import type { AttributeRole, ItemTable } from '../../../domain/items.ts';
import { getAttributeByName } from '../attributes.ts';
import { normalizeNumbers } from './number-words.ts';
import { isContentWord, isFunctionWord, isPhrase, type Token } from './tokens.ts';
import { NEGATIONS, PLOT_CLAUSE_MARKERS, PLOT_NOUNS, POSSESSIVES } from './word-lists.ts';

const THEME_ROLES: (AttributeRole | undefined)[] = ['tag', 'series'];
const EXPLICIT_LIMIT_PATTERN = /^(?:under|over|up to|at |less|more|no |max|min|before|after|since|until)|\d.* or \D+$/;

export class PlotContext {
  readonly #items: ItemTable;
  readonly #tokens: Token[];
  /** Without synopses, free text cannot match a plot, so every phrase stays a constraint. */
  readonly #isEnabled: boolean;

  constructor(items: ItemTable, tokens: Token[]) {
    this.#items = items;
    this.#tokens = tokens;
    this.#isEnabled = items.attributes.some(({ role }) => role === 'synopsis');
  }

  /** Whether the non-negated phrase at `index` is free text. A theme or mood is if the request has any other. */
  isFreeText(index: number): boolean {
    if (!this.#isEnabled) return false;
    if (this.#getRole(index) === 'series' && (this.#isInPlotClause(index) || this.#getText(index - 1) === 'in'))
      return true;
    if (!this.#isTheme(index) && this.#getRole(index) !== 'mood') return this.#describesPlot(index);
    return this.#tokens.some((token, other) => isContentWord(token) || (isPhrase(token) && this.#describesPlot(other)));
  }

  /** Whether the phrase at `index` is a mood of the work, unlike "dark" in "a house with a dark secret". */
  isWorkMood(index: number): boolean {
    if (this.#getRole(index) !== 'mood' || this.#isInPlotClause(index)) return false;
    return !this.#isPlotWord(index + 1) || !this.#isPlotWord(this.#findAdjacentIndex(index, -1));
  }

  /**
   * Whether the free-text phrase at `index` suggests where the work is from: a setting, or a nationality without an
   * article, as in "Korean zombies".
   */
  suggestsOrigin(index: number): boolean {
    const role = this.#getRole(index);
    if (role === 'country' && /^(?:set|place) in$/.test(`${this.#getText(index - 2)} ${this.#getText(index - 1)}`))
      return true;
    const isLeading = this.#tokens.slice(0, index).every(isPhrase);
    return (role === 'country' || role === 'language') && isLeading;
  }

  /** Whether the negation at `index` belongs to the plot: "a man who never sleeps", "life without parole". */
  isPlotNegation(index: number): boolean {
    const { text } = this.#tokens[index];
    const nextIndex = this.#findAdjacentIndex(index, 1);
    if (!this.#isEnabled || !NEGATIONS.has(text)) return false;
    if (text === "can't" && !/^(stand|do|handle|bear|take|watch|face|deal|be)$/.test(this.#getText(index + 1)))
      return true;
    if (['genre', 'mood', 'language'].includes(this.#getRole(nextIndex) ?? '') && !/^(hat|dislik)es$/.test(text))
      return false;
    const previousText = this.#getText(index - 1);
    if (/^(who|whose|he|she|they)$/.test(previousText)) return true;
    const plotWordCount = this.#tokens.slice(0, index).filter(isContentWord).length;
    if (previousText === 'with' && plotWordCount > 0) return true;
    const subject = this.#tokens[/^(with|that|is|has)$/.test(previousText) ? index - 2 : index - 1];
    // A bare "no" or "not" after a noun starts a new clause: "submarines no sharks".
    const isBareNegation = subject === this.#tokens[index - 1] && /^(no|not|nothing|except|exclud.*|minus)$/.test(text);
    return isContentWord(subject) && !isBareNegation;
  }

  #describesPlot(index: number): boolean {
    const { text, constraints = [] } = this.#tokens[index];
    const role = this.#getRole(index);
    const [previousText, nextText] = [this.#getText(index - 1), this.#getText(index + 1)];
    if (this.#isTheme(index) || role === 'mood') return false;
    if (role === 'creator' || role === 'cast') return this.#isPersonInPlot(index);
    if (constraints[0].kind === 'range' && /\d|ies$/.test(normalizeNumbers(text))) return this.#isAmountInPlot(index);
    const prepositionIndex = /^(a|an|the|my|our)$/.test(previousText) ? index - 2 : index - 1;
    const preposition = this.#getText(prepositionIndex);
    if (role === 'country' && preposition === 'from') return isContentWord(this.#tokens[prepositionIndex - 1]);
    if (role === 'language' && previousText === 'in' && !this.#isPlotWord(index + 1)) return false;
    if (/^(for|with)$/.test(preposition) && /^(kids|children|teens?|adults?)$/.test(text))
      return this.#isInPlotClause(index);
    if (this.#isInPlotClause(index)) return true;
    if (this.#modifiesWorkNoun(index)) return false;
    if (role === 'genre') {
      if (nextText === 'of' && this.#isPlotWord(this.#findAdjacentIndex(index, 1))) return true;
      if (text === 'drama' || text === 'mystery') return isContentWord(this.#tokens[index + 1]);
      return PLOT_NOUNS.has(text) && this.#hasAdjacentPlotWord(index);
    }
    if (constraints[0].kind === 'range') return this.#isPlotWord(index + 1) || isContentWord(this.#tokens[index - 1]);
    if (role === 'language' || role === 'country') {
      // "Something French" is about the work, and "a Russian in Paris" or "lost in Japan" about the plot.
      const isNoun = /^(a|an|the|in|to|of|across|through)$/.test(previousText);
      return this.#isPlotWord(index + 1) || (isNoun && this.#hasAdjacentPlotWord(index));
    }
    return role === 'audience' && this.#hasAdjacentPlotWord(index);
  }

  #isPersonInPlot(index: number): boolean {
    const { text } = this.#tokens[index];
    const previous = this.#tokens[index - 1];
    if (text.startsWith('by ')) return isContentWord(previous) && this.#tokens[index].constraints?.[0].kind === 'text';
    if (/^(about|on)$/.test(this.#getText(index - 1)) || this.#getText(index + 1).startsWith('adaptation')) return true;
    // A name of one word may be a common noun: "a prince".
    return (
      !text.includes(' ') &&
      !this.#modifiesWorkNoun(index) &&
      (isContentWord(previous) || /^(a|an|the)$/.test(this.#getText(index - 1)))
    );
  }

  #isAmountInPlot(index: number): boolean {
    if (POSSESSIVES.has(this.#getText(index - 1))) return true;
    // A count of something is no year: "1000 pages".
    if (/^\d+$/.test(this.#getText(index)) && /^(?:pages|miles|years|words|people)$/.test(this.#getText(index + 1)))
      return true;
    const prepositionIndex = this.#getText(index - 1) === 'the' ? index - 2 : index - 1;
    const isExplicit =
      EXPLICIT_LIMIT_PATTERN.test(this.#tokens[index].text) ||
      this.#getText(prepositionIndex) === 'from' ||
      /^(made|released|published)$/.test(this.#getText(prepositionIndex - 1));
    if (isExplicit) return false;
    if (this.#isInPlotClause(index)) return true;
    return this.#getRole(index) === 'year'
      ? this.#getText(prepositionIndex) === 'in' && this.#isPlotWord(prepositionIndex - 1)
      : /^(to|before|until)$/.test(this.#getText(index + 1));
  }

  #getText(index: number): string {
    return this.#tokens[index]?.text ?? '';
  }

  #getRole(index: number): AttributeRole | undefined {
    const attributeName = this.#tokens[index]?.constraints?.[0].attribute;
    return attributeName === undefined ? undefined : getAttributeByName(this.#items, attributeName)?.role;
  }

  #isTheme(index: number): boolean {
    return THEME_ROLES.includes(this.#getRole(index));
  }

  #isPlotWord(index: number): boolean {
    return isContentWord(this.#tokens[index]) || this.#isTheme(index);
  }

  /** Returns the nearest index in `direction` whose token is no function word, or -1 if a clause boundary comes first. */
  #findAdjacentIndex(index: number, direction: 1 | -1): number {
    let adjacentIndex = index + direction;
    for (; isFunctionWord(this.#getText(adjacentIndex)); adjacentIndex += direction)
      if (/^(,|but|about)$/.test(this.#getText(adjacentIndex))) return -1;
    return adjacentIndex;
  }

  #hasAdjacentPlotWord(index: number): boolean {
    return this.#isPlotWord(this.#findAdjacentIndex(index, -1)) || this.#isPlotWord(this.#findAdjacentIndex(index, 1));
  }

  /** Whether an item noun or a genre follows in the same noun group: "Korean revenge thriller". */
  #modifiesWorkNoun(index: number): boolean {
    for (let next = index + 1; next < this.#tokens.length && !isFunctionWord(this.#getText(next)); next++) {
      const isGenreNoun = this.#getRole(next) === 'genre' && !PLOT_NOUNS.has(this.#getText(next));
      if (isGenreNoun || this.#tokens[next].isItemNoun) return true;
    }
    return false;
  }

  #isInPlotClause(index: number): boolean {
    const precedingTexts = this.#tokens.slice(0, index).map(({ text }) => text);
    const clauseStart = precedingTexts.findLastIndex((text) => text === ',' || text === 'but') + 1;
    // In "for someone who likes westerns", the relative clause is about the viewer.
    const markerIndex = precedingTexts.findLastIndex((text) => PLOT_CLAUSE_MARKERS.has(text));
    return markerIndex >= clauseStart && !/^(likes?|loves?|enjoys?)$/.test(precedingTexts[markerIndex + 1] ?? '');
  }
}
