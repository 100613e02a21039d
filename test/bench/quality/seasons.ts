// Lists the items that each source's timestamps mark as seasonal in December, evaluated against a model-labelled title
// pattern that the product does not use.
import { getSeasonalLogLifts } from '../../../src/recommender/context/seasons.ts';
import { withContextSections } from '../../../src/training/context/context-sections.ts';
import { readSource } from '../support/read-source.ts';

const CHRISTMAS_TITLE_PATTERN =
  /Christmas|Santa Clause|Miracle on 34|It's a Wonderful Life|^Elf$|Scrooge|Jingle All|Love Actually|Polar Express|Grinch|Bad Santa|^Home Alone|Holiday Inn/;

for (const path of process.argv.slice(2)) {
  const source = await readSource([path]);
  const { items, description } = source;
  const info = { ...description, itemCount: items.ids.length, raterCount: 0, ratingCount: 0 };
  const start = performance.now();
  const catalog = withContextSections({ info, items, sections: {} }, source);
  const milliseconds = Math.round(performance.now() - start);
  const itemsByMonth = Array.from({ length: 12 }, (_, month) => [...getSeasonalLogLifts(catalog, month + 1).keys()]);
  const countChristmasFilms = (list: number[]) =>
    list.filter((item) => CHRISTMAS_TITLE_PATTERN.test(items.titles[item])).length;
  console.log(`${path}: ${source.ratings.indices.length} ratings, ${milliseconds} ms`);
  console.log(`  Christmas films: ${countChristmasFilms([...items.titles.keys()])} of ${items.titles.length}`);
  console.log(
    `  Christmas films of those in season: ${itemsByMonth.map((list) => `${countChristmasFilms(list)}/${list.length}`).join(' ')}`,
  );
  console.log(
    `  December: ${itemsByMonth[11]
      .map((item) => items.titles[item])
      .slice(0, 30)
      .join('; ')}`,
  );
}
