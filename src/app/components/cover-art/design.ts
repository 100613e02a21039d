import { MOTIFS, type Motif, type Shape } from './motifs.ts';

type PaletteName = 'night' | 'deep' | 'pale' | 'bone' | 'vivid';

interface GenreStyle {
  genre: RegExp;
  motifs: Motif[];
  hues: number[];
  palettes: PaletteName[];
}

/** Ordered by priority: "horror, comedy" usually gets the horror style. */
const GENRE_STYLES: GenreStyle[] = [
  {
    genre: /animat|child|family|comic/,
    motifs: [MOTIFS.balloons, MOTIFS.bowls],
    hues: [230, 90, 175],
    palettes: ['pale', 'vivid'],
  },
  { genre: /horror|vampire|gothic/, motifs: [MOTIFS.thorns], hues: [22, 330, 150], palettes: ['night'] },
  {
    genre: /sci-?fi|science.fiction|dystop/,
    motifs: [MOTIFS.orbits],
    hues: [270, 245, 205],
    palettes: ['night', 'deep', 'bone'],
  },
  { genre: /western/, motifs: [MOTIFS.horizon], hues: [55, 40], palettes: ['deep', 'pale'] },
  { genre: /documentar|non-?fiction|biograph|memoir/, motifs: [MOTIFS.frames], hues: [90, 200], palettes: ['pale'] },
  { genre: /music|poetry/, motifs: [MOTIFS.chords], hues: [335, 70], palettes: ['deep', 'pale'] },
  { genre: /\bwar\b|histor/, motifs: [MOTIFS.rays], hues: [135, 240, 30], palettes: ['deep', 'bone'] },
  { genre: /fantasy|magic/, motifs: [MOTIFS.crescent], hues: [300, 170, 275], palettes: ['deep', 'night'] },
  { genre: /myster/, motifs: [MOTIFS.vortex], hues: [195, 35, 285], palettes: ['night', 'deep', 'vivid'] },
  { genre: /crime|noir/, motifs: [MOTIFS.blinds], hues: [255, 25, 30], palettes: ['night', 'deep', 'bone'] },
  { genre: /roman/, motifs: [MOTIFS.pair], hues: [10, 350, 35], palettes: ['pale', 'pale', 'deep'] },
  { genre: /adventure|travel/, motifs: [MOTIFS.peaks], hues: [160, 50, 215], palettes: ['deep', 'pale', 'vivid'] },
  { genre: /action/, motifs: [MOTIFS.slashes], hues: [35, 250, 45], palettes: ['deep', 'vivid', 'bone'] },
  { genre: /thriller|suspense/, motifs: [MOTIFS.vortex, MOTIFS.blinds], hues: [210, 25], palettes: ['night', 'deep'] },
  { genre: /comedy|humou?r/, motifs: [MOTIFS.bowls], hues: [90, 70, 190], palettes: ['pale', 'vivid'] },
];

const DEFAULT_STYLE: Omit<GenreStyle, 'genre'> = {
  motifs: [MOTIFS.doorway, MOTIFS.horizon],
  hues: [245, 165, 45, 200, 15],
  palettes: ['deep', 'pale', 'bone'],
};

/**
 * Lightness and chroma of the background, the two art colours and the text. The text contrast ratio always exceeds 4.5.
 */
const PALETTES: Record<PaletteName, string[]> = {
  night: ['0.25 0.04', '0.39 0.075', '0.72 0.15', '0.95 0.02'],
  deep: ['0.43 0.09', '0.54 0.1', '0.85 0.11', '0.97 0.02'],
  vivid: ['0.77 0.125', '0.67 0.125', '0.32 0.07', '0.22 0.04'],
  bone: ['0.93 0.025', '0.66 0.07', '0.62 0.17', '0.28 0.05'],
  pale: ['0.87 0.07', '0.77 0.1', '0.54 0.14', '0.26 0.05'],
};

/** The typeface of each period, by start year. */
const ERAS = [
  [2008, 'current'],
  [1990, 'bookish'],
  [1970, 'heavy'],
  [1950, 'script'],
  [-Infinity, 'title-card'],
] as const;

export interface CoverDesign {
  background: string;
  soft: string;
  bright: string;
  textColor: string;
  era: (typeof ERAS)[number][1];
  shapes: Shape[];
}

/** A uniform sampler seeded by `text` alone, so an item has the same cover on every screen and device. */
function createSeededSampler(text: string): (min: number, max: number) => number {
  let state = 0;
  for (const character of text) state = Math.imul(state ^ character.charCodeAt(0), 0x01000193);
  return (min, max) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
    return min + ((max - min) * Math.floor((state >>> 0) / 2 ** 24)) / 256;
  };
}

/** `genres` selects the colours and the motif, `year` selects the typeface, and `title` seeds the variation. */
export function createCoverDesign(title: string, year = 2000, genres = ''): CoverDesign {
  const sampleRange = createSeededSampler(title);
  const sampleChoice = <Choice>(choices: Choice[]): Choice => choices[Math.floor(sampleRange(0, choices.length))];
  const genreText = genres.toLowerCase();
  const matchingStyles = GENRE_STYLES.filter(({ genre }) => genre.test(genreText));
  const style =
    sampleChoice([matchingStyles[0], matchingStyles[0], matchingStyles[1] ?? matchingStyles[0]]) ?? DEFAULT_STYLE;
  const hue = sampleChoice(style.hues) + sampleRange(-10, 10);
  const paletteName = sampleChoice(style.palettes);
  const [background, soft, bright, textColor] = PALETTES[paletteName];
  // Warm accent hues suit every background: gold to coral on dark ones, brick red on light ones.
  const brightHue =
    paletteName === 'deep' ? sampleRange(70, 95) : paletteName === 'night' ? sampleRange(28, 75) : sampleRange(22, 42);
  return {
    background: `oklch(${background} ${hue})`,
    soft: `oklch(${soft} ${hue})`,
    bright: `oklch(${bright} ${brightHue})`,
    textColor: `oklch(${textColor} ${hue})`,
    era: ERAS.find(([startYear]) => year >= startYear)?.[1] ?? 'bookish',
    shapes: sampleChoice(style.motifs)(sampleRange),
  };
}
