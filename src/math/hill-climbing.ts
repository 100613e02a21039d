/**
 * Steps from `startIndex` through the ordered `choices` while the score increases, which avoids most of an exhaustive
 * search.
 */
export async function searchByHillClimbing<Choice>(
  choices: readonly Choice[],
  startIndex: number,
  getScore: (choice: Choice) => number | Promise<number>,
): Promise<Choice> {
  let bestIndex = startIndex;
  let bestScore = await getScore(choices[startIndex]);
  for (const step of [1, -1]) {
    for (let nextIndex = bestIndex + step; nextIndex >= 0 && nextIndex < choices.length; nextIndex += step) {
      const score = await getScore(choices[nextIndex]);
      if (!(score > bestScore)) break;
      [bestIndex, bestScore] = [nextIndex, score];
    }
    if (bestIndex !== startIndex) break;
  }
  return choices[bestIndex];
}
