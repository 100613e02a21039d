import { expect, test } from 'vitest';
import { isSuitableForChildren } from '../../../../src/recommender/ranking/child-suitability.ts';

const parseLabels = (text: string) => text.split(' ').filter(Boolean);

test.each([
  ['a quiet drama for any audience', 'family', 'Drama', 'gentle', undefined, false],
  ['a romantic comedy for any audience', 'all', 'Comedy Romance', 'funny', undefined, false],
  ['a melancholy animation', 'family', 'Animation Drama', 'melancholy', undefined, false],
  ['a spy thriller', 'family', 'Adventure Sci-Fi Thriller', 'exciting', undefined, false],
  ['an animation for teenagers', 'teen', 'Animation Children', 'funny', undefined, false],
  ['a cheerful animation', 'all', 'Animation Comedy', 'funny', undefined, true],
  ['a fantasy adventure', 'family', 'Adventure Fantasy', 'exciting', undefined, true],
  ['a children’s drama with an audience', 'all', 'Children Drama', 'sad', undefined, true],
  ['an animation with no other evidence', '', 'Animation', '', 900_000, false],
  ['a drama about a family', '', 'Children Drama', '', 900_000, false],
  ['a crime story about a family', '', 'Children Crime', '', 900_000, false],
  ['an animated romantic drama', '', 'Animation Children Drama Romance', '', 60_000, false],
  ['an animated war film', '', 'Animation Children War', '', 300_000, false],
  ['a little-known family comedy', '', 'Children Comedy', '', 49_999, false],
  ['a well-known family comedy', '', 'Children Comedy', '', 50_000, true],
  ['a MovieLens children’s comedy', '', "Children's Comedy", '', undefined, true],
  ['an animated adventure', '', 'Adventure Animation Children Drama', '', 100, true],
  ['a fantasy adventure with drama', '', 'Adventure Children Drama Fantasy', '', 100, true],
])('classifies %s', (_name, audiences, genres, moods, voteCount, expected) => {
  const labels = { audiences: parseLabels(audiences), genres: parseLabels(genres), moods: parseLabels(moods) };
  expect(isSuitableForChildren({ ...labels, voteCount })).toBe(expected);
});
