// People describe their own state as much as the work. This rewrites such wording to the words of the catalog's labels.

/** Each pattern matches whole words of normalized text. A comma as the replacement drops the phrase. */
const REWRITES: [pattern: string, replacement: string][] = [
  [
    "(?:that )?(?:(?:will |'ll )?(?:keeps?|has|have) (?:me|you|us) )?(?:on the )?edge[ -]of[ -](?:my|your|the|our)[ -]seats?",
    'gripping',
  ],
  [
    "(?:that )?(?:i|you) (?:can't|cannot|won't be able to|won't want to) (?:put down|stop (?:watching|reading))|page[ -]?turners?",
    'gripping',
  ],
  [
    "(?:(?:that )?(?:will |'ll )?(?:makes?|have) (?:me|you|us) |to )?laugh(?: out loud| until (?:it hurts|i cry)| my \\w+ off)",
    'hilarious',
  ],
  [
    "(?:that )?(?:will |'ll |to )?(?:makes? (?:me|you|us) (?:ugly )?(?:cry|sob|weep)|(?:emotionally )?(?:wrecks?|destroys?) me)|(?<=to )(?:cry|sob)(?: my eyes out)?",
    'tearjerker',
  ],
  [
    "(?:that )?(?:will |'ll |to )?(?:cheers? (?:me|us) up|makes? (?:me|you|us) (?:smile|happy|feel (?:good|better))|restores? my faith in humanity)|(?:like )?a (?:warm )?hug",
    'uplifting',
  ],
  [
    "(?:that )?(?:will |'ll |to )?(?:(?:mess(?:es)? with|blows?|melts?) (?:my|your) (?:head|mind|brain)|makes? (?:me|you) question (?:reality|everything))",
    'mind-bending',
  ],
  ["(?:that )?(?:will |'ll |to )?makes? (?:me|you|us) think", 'cerebral'],
  [
    "(?:that )?(?:will |'ll |to )?(?:keeps? me up at night|gives? me nightmares|scares? me(?: to death)?)",
    'terrifying',
  ],
  ['(?:the kind )?(?:that )?gets? under (?:my|your) skin', 'unsettling'],
  [
    "(?:nothing|where|that|so)? ?(?:i|you) (?:don't )?(?:have|need) to think(?: about)?|(?:to )?(?:switch|turn) (?:off )?(?:my|your) brain(?: off)?|no thinking(?: required)?",
    'mindless',
  ],
  ['(?:to )?(?:fall asleep to|wind down(?: with| to)?|unwind(?: with| to)?)', 'soothing'],
  ["(?:that )?(?:won't|doesn't|will not) (?:scare|frighten)(?: (?:her|him|them|me|us))?", ', not frightening'],
  [
    "(?:that )?(?:won't|doesn't) (?:be|get) awkward|(?:nothing|not|no|or anything) (?:too )?(?:awkward|embarrassing)|(?:no|without)(?: awkward)? (?:sex(?: scenes)?|nudity)",
    ', not sensual, not raunchy',
  ],
  [
    '(?:beautiful|gorgeous|pretty|lovely) to look at|visually (?:stunning|beautiful|striking|gorgeous)|(?:beautiful|gorgeous|stunning) (?:cinematography|visuals)',
    'gorgeous',
  ],
  ['singing and dancing|songs and dances?|song and dance|sing[ -]?alongs?', 'musical'],
  ['(?:serious|dramatic) (?:roles?|parts?|turns?|performances?)|being serious', 'drama, not silly,'],
  ['(?:best|greatest|finest) (?:roles?|performances?|work)|(?:roles?|performances?)(?=,|$)', ' '],
  ["(?:i |we )?(?:know (?:next to |almost )?nothing|don't know (?:much|anything)) about", ','],
  ['more ([a-z-]+) than ([a-z-]+)(?=,|$)', '$1, not $2'],
  ['live[ -]action', ', not animated,'],
  ['(?:other than|apart from|aside from|outside of|besides)', ', not'],
  [
    '(?:for(?= \\S+ (?:hours?|minutes)(?:,|$))|(?:only )?(?:have|got)(?: about)?(?= (?:\\d+|an|one|two|three|ninety) (?:hours?|minutes|mins)))',
    'up to',
  ],
  ['(?:beer and )?explosions', 'action exciting'],
  ['world war (?:2|two)|ww ?(?:2|ii)|(?:the )?second world war', 'world war ii'],
  ['world war (?:1|one)|ww ?(?:1|i)|(?:the )?first world war', 'world war i'],
  [
    "(?:i've |i have )?(?:never|not|haven't) (?:seen|read|watched)(?: any(?:thing)?| an?)?|where (?:do|should|to)(?: i)? (?:start|begin)(?: with)?|new to|get into|introduction to",
    ',',
  ],
  ['is there|are there|(?:can|could|would) you|any(?= good)|pls|plz|thanks|thank you|help(?=,|$)|got any', ' '],
  ['(?:pitch[ -])?(?:black|dark) (?:comedy|comedies|humou?r)|darkly (?:funny|comic)', 'dark comedy'],
  ['old[ -]school|old[ -]fashioned|golden age', 'classic'],
  ['on the light(?:er)? side', 'lighthearted'],
  ['crowd[ -]?pleas(?:ers?|ing)', 'feel-good'],
  ['kung[ -]?fu(?! (?:panda|hustle))', 'martial arts'],
  ['growing up', 'coming of age'],
  [
    "subtitles (?:are )?(?:fine|ok|okay|welcome)|(?:i )?don't (?:mind|(?:really )?care) [^,]*|from (?:start|beginning|the first minute) to (?:finish|end|the last)|next (?:week|month|year)",
    ',',
  ],
  ["(?:i'm|i am|we're) not (?:into|a fan of|keen on)", 'no'],
  ["(?:i'm|i am|we're) not [^,]*|it's (?:raining|snowing|cold)(?: outside)?", ','],
  ["(?:i've |i have )?already (?:seen|read|watched)(?: all)?(?: of)?(?: the)?", 'no'],
  ["(?:what )?(?:should|do) i (?:read|watch)(?: first| next)?|what(?:'s)? (?:next|now)", ','],
  ['feel good', 'feel-good'],
  ['scary movies?(?! \\d)', 'scary films'],
  ['biopics? of', 'biopic about'],
  ['classics', 'classic'],
  ['(?:scandi|scandinavian|nordic) noir', 'scandinavian crime'],
  ['(?:period|costume) dramas?', 'period piece drama'],
  ['sit-?coms?', 'funny series'],
  ['k-?dramas?', 'korean series'],
  ['docu-?series', 'documentary series'],
  ['(\\w+)[ -]language(?<!foreign.language)', 'in $1'],
  ['(?:the )?(\\w+(?<=coen|safdie|dardenne|russo|farrelly|marx|wachowski)) (?:brothers|bros|sisters)', '$1'],
  [
    '(?:for|on|after|during) (?:an?|the|this|my) (?:\\w+ ){0,2}(?:week|weekend|afternoon|evening|morning|flight|breakup|(?:sun|satur|fri|rainy |bad |long |sick |hard |rough |lazy )day|(?:friday|saturday|sunday|rainy|cold|quiet) night)(?: at work| in)?(?=,|$)',
    ',',
  ],
  [
    "(?:for )?when (?:i|you)(?:'m|'re| am| feel) [^,]*|i(?:'m| am| feel)(?: feeling)? (?:so |really |a bit )?(?:sad|down|low|tired|ill|sick|stressed|bored|exhausted|hungover|depressed|anxious)",
    ',',
  ],
  [
    '(?:to )?binge(?:[ -]?watch|[ -]?worthy|able)?|(?:movie|film) night|in the mood for|(?:to|can) (?:put on|watch|read)(?: together| aloud| out loud)?|^(?:watching|reading)(?= ?,)|what (?:should|can|do) (?:i|we) (?:watch|read)',
    ',',
  ],
  [
    "(?:something |that )?(?:we|everyone|everybody)(?:'ll|'d| can| will| would| could)?(?: both| all)? (?:enjoy|like|love|agree on)s?",
    ',',
  ],
  [
    'at (?:his|her|their) (?:most|best)|(?:one of )?(?:his|her|their) (?:best|most|finest)|in the style of|one of the|(?:vibes?|style|ones?)(?=,|$)',
    ' ',
  ],
  [
    '(?:most|actually|genuinely|truly|properly|proper|super|kinda|kind of|sort of|a bit|pretty(?= \\w)|filmography|starring in|essential|underrated)(?= |$)(?! (?:wanted|dangerous|woman|mario))',
    ' ',
  ],
  ['(?<=(?:an|ese|sh|ch|ic|i) )cinema', 'films'],
];

const PATTERNS = REWRITES.map(
  ([pattern, replacement]) => [RegExp(`\\b(?:${pattern})(?![\\w'-])`, 'g'), replacement] as const,
);

export function rewriteIdioms(text: string): string {
  return PATTERNS.reduce((rewritten, [pattern, replacement]) => rewritten.replace(pattern, ` ${replacement} `), text)
    .replace(/\s+/g, ' ')
    .replace(/(?: ?,)+/g, ',')
    .replace(/^[ ,]+|[ ,]+$/g, '');
}
