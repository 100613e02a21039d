const toWordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const NEGATIONS = toWordSet(`
  no not without never non nothing except neither nor less don't dont isn't isnt aren't doesn't can't avoid avoiding
  hate hates dislike dislikes exclude excluding skip minus`);

/** Compounds whose words are no constraints. */
export const COMPOUND_PATTERN =
  /^(?:new (?:york|orleans|jersey|mexico|england|years?|year's)|old (?:man|men|woman|women|lady|people|age|friends?|west)|long (?:distance|lost|journey)|comic books?|western (?:australia|front)|(?:french|russian|american|spanish|british|irish) (?:revolution|empire|resistance|civil))$/;

export const PLOT_CLAUSE_MARKERS = toWordSet('about where who whose when set involving during based');

/** Words for a genre that are as often part of a plot: "a war of words", "kids on bikes", "a serious illness". */
export const PLOT_NOUNS = toWordSet(`
  war wars crime crimes music history children kids sport sports reality detective cowboy cowboys serious comic comics
  poetry laugh dramatic cartoon`);

export const POSSESSIVES = toWordSet('my his her their our');

/** Nouns that add nothing to a negation: "no sad ending". */
export const GENERIC_NOUNS = toWordSet('ending endings scene scenes stuff thing things content');

export const SOFT_MARKERS = toWordSet('ideally preferably prefer maybe hopefully');

/** Function words and the wording of a request, which describe no item. */
export const STOP_WORDS = toWordSet(`
  , a an the and or but i i'd i'm me my we us our you your would like want need something anything everything whatever
  some any all with from in of for by on at to that is are it it's its have has made show find please very too more
  either about as be been was were can could do does get gets goes into he she his her him they their them this these
  those there who whom whose how why what when where which while will than then so just really much lots lot full stand
  one ones being feeling early recommendation recommendations suggest suggestions pick plenty discuss together
  good great best nice give looking recommend set featuring involving tonight directed written released published that's there's what's i've
  fairly quite rather relatively somewhat reasonably both only actually absolutely totally completely also even ever today yesterday should likes enjoys ok okay
  we'd we're we'll we've i'll she's he's they're they'll you're`);
