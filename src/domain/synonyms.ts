import type { LabelsConstraint } from './constraints.ts';
import type { Synonym } from './search.ts';

export const requireGenres = (...labels: string[]): LabelsConstraint => ({
  kind: 'labels',
  attribute: 'genres',
  labels,
});

const createSynonym = (attribute: string, phrases: string, ...labels: string[]): Synonym => ({
  words: phrases.split(', '),
  constraints: [{ kind: 'labels', attribute, labels }],
});

const createGenreSynonym = (phrases: string, ...labels: string[]): Synonym =>
  createSynonym('genres', phrases, ...labels);

/** A nationality that is also the name of a language, such as "French", matches that language instead. */
const PHRASES_BY_COUNTRY = {
  'United States': 'american, usa, the us',
  'United Kingdom': 'british, uk, britain, england, bbc',
  'South Korea': 'korea, south korean',
  Argentina: 'argentine, argentinian',
  Australia: 'australian, aussie',
  Austria: 'austrian',
  Belgium: 'belgian',
  Brazil: 'brazilian',
  Canada: 'canadian',
  Chile: 'chilean',
  China: 'chinese',
  Colombia: 'colombian',
  Egypt: 'egyptian',
  India: 'indian',
  'New Zealand': 'kiwi',
  Iran: 'iranian',
  Ireland: 'irish',
  Israel: 'israeli',
  Lebanon: 'lebanese',
  Mexico: 'mexican',
  Nigeria: 'nigerian',
  Palestine: 'palestinian',
  Senegal: 'senegalese',
  'South Africa': 'south african',
  'Soviet Union': 'soviet',
  Switzerland: 'swiss',
  Taiwan: 'taiwanese',
};

const COUNTRIES_BY_REGION = {
  'scandinavian, nordic, scandi, scandinavia': 'Denmark, Finland, Iceland, Norway, Sweden',
  african:
    'Algeria, Burkina Faso, Chad, Egypt, Kenya, Mali, Mauritania, Morocco, Nigeria, Senegal, South Africa, Tunisia',
  'latin american, south american, latin america, south america':
    'Argentina, Brazil, Chile, Colombia, Cuba, Mexico, Peru, Uruguay',
  'asian, east asian': 'China, Hong Kong, Japan, South Korea, Taiwan, Thailand, Vietnam',
  'middle eastern': 'Egypt, Iran, Iraq, Israel, Jordan, Lebanon, Palestine, Saudi Arabia, Syria, Turkey',
  'eastern european': 'Bulgaria, Czechia, Czechoslovakia, Hungary, Poland, Romania, Serbia, Ukraine',
  european: 'Austria, Belgium, Denmark, France, Germany, Italy, Netherlands, Norway, Poland, Spain, Sweden',
};

/** A key is one or more moods, any of which satisfies its phrases. */
const PHRASES_BY_MOODS = {
  'feel-good inspiring': 'uplifting, hopeful, life-affirming, life affirming, optimistic',
  'feel-good':
    'feel good, feelgood, happy, cheerful, upbeat, joyful, heartwarming, heart-warming, wholesome, cute, sweet, charming',
  'feel-good funny': 'lighthearted, light-hearted, light hearted, light, breezy, easy, easygoing',
  'funny exciting feel-good': 'fun, entertaining',
  cozy: 'cosy, comforting, comfort, comfy, warm, snug',
  gentle: 'calm, calming, soothing, relaxing, peaceful, chill, tender, low-stakes, low stakes',
  'slow gentle': 'quiet, contemplative, meditative, understated, slow-burn, slow burn, slow-paced, slow paced',
  inspiring: 'inspirational, motivational, motivating, empowering',
  moving: 'emotional, touching, poignant, heartfelt',
  'sad bleak': 'heartbreaking, devastating, tragic, gut-wrenching, heavy',
  'melancholy bittersweet': 'melancholic, wistful, nostalgic',
  'dark bleak': 'grim, disturbing, twisted, harrowing, nihilistic',
  eerie: 'unsettling, haunting, unnerving, ominous, sinister, atmospheric, moody',
  scary: 'terrifying, scariest, nightmarish',
  tense: 'intense, nail-biting, stressful, claustrophobic, suspense',
  exciting: 'fast-paced, fast paced, adrenaline, high-octane, high energy, popcorn',
  'silly exciting': 'mindless, brainless',
  silly: 'dumb, goofy, stupid, ridiculous, slapstick, campy, cheesy, zany',
  surreal: 'weird, weirdest, strange, bizarre, trippy, psychedelic, absurd, absurdist',
  quirky: 'offbeat, whimsical, eccentric',
  cerebral: 'thought-provoking, thought provoking, intellectual, philosophical, smart, intelligent',
  'mind-bending': 'mind bending, mindbending, mind-blowing, mind blowing',
  witty: 'clever, snappy',
  'stylish dreamy': 'gorgeous, beautiful, stunning',
  sensual: 'sexy, steamy, erotic, spicy',
  raunchy: 'crude, rude',
  violent: 'brutal, bloody',
  epic: 'sweeping, sprawling',
};

export const SYNONYMS: Synonym[] = [
  createGenreSynonym('funny, funnier, funniest, hilarious, comic, humorous, laugh', 'Comedy', 'Humor'),
  createGenreSynonym('scary, scarier, frightening, creepy, spooky', 'Horror'),
  createGenreSynonym('romantic, love story, love stories', 'Romance'),
  createGenreSynonym('animated, cartoon, cartoons', 'Animation'),
  createGenreSynonym('sci fi, scifi, sci-fi, science fiction', 'Sci-Fi', 'Science Fiction'),
  createGenreSynonym(
    'kids, children, childrens, for the family, whole family, family film, family films, family movie, family movies, family-friendly, family friendly',
    'Children',
    'Family',
  ),
  createGenreSynonym('tense, suspenseful, thrilling, gripping', 'Thriller'),
  createGenreSynonym('exciting, action-packed', 'Action', 'Adventure'),
  createGenreSynonym('whodunit, whodunnit, detective', 'Mystery'),
  createGenreSynonym('noir, film noir', 'Film-Noir'),
  createGenreSynonym('serious, dramatic', 'Drama'),
  createGenreSynonym('cowboy, cowboys', 'Western'),
  {
    words: ['romcom', 'rom-com', 'rom com', 'romcoms'],
    constraints: [requireGenres('Romance'), requireGenres('Comedy')],
  },
  createGenreSynonym('biopic, biopics, biographical', 'Biography'),
  createGenreSynonym('doc, docs', 'Documentary'),
  createGenreSynonym('historical', 'History'),
  createGenreSynonym('non-fiction, non fiction', 'Nonfiction'),
  createGenreSynonym('ya', 'Young Adult'),
  ...Object.entries(PHRASES_BY_MOODS).map(([moods, phrases]) => createSynonym('moods', phrases, ...moods.split(' '))),
  ...Object.entries(COUNTRIES_BY_REGION).map(([phrases, countries]) =>
    createSynonym('countries', phrases, ...countries.split(', ')),
  ),
  createSynonym('languages', 'bollywood', 'Hindi'),
  createSynonym('languages', 'south indian', 'Tamil', 'Telugu', 'Malayalam', 'Kannada'),
  createSynonym('moods', 'gore', 'gory'),
  createSynonym('moods', 'violence', 'violent'),
  createSynonym('moods', 'depressing', 'bleak', 'sad'),
  createSynonym('moods', 'tearjerker, tearjerkers, tear-jerker, weepie, make me cry, good cry', 'moving', 'sad'),
  ...Object.entries(PHRASES_BY_COUNTRY).map(([country, phrases]) => createSynonym('countries', phrases, country)),
  {
    words: ['subtitles', 'subtitled', 'foreign', 'foreign language'],
    constraints: [{ kind: 'labels', attribute: 'languages', labels: ['English'], exclude: true }],
  },
  { words: ['movie', 'movies', 'story', 'stories', 'watch', 'read'], constraints: [] },
];
