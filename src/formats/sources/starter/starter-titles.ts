import type { Attribution } from '../../../domain/catalog.ts';
import type { InputFile } from '../../files/input-file.ts';
import { mergeDescriptions } from '../descriptions.ts';
import type { DetectedSource } from '../source-result.ts';
import { readTitleFiles } from './title-file.ts';
import { readTopicFiles } from './topic-file.ts';

const CREDIT: Attribution = {
  source: 'Hushpick’s descriptions',
  credit:
    'Premises, moods, themes, topics, audiences and levels of popularity and acclaim are model-written, as are the added films, series and books. They may hold errors.',
  terms: 'Under the MIT licence, like Hushpick’s code.',
  mayHost: true,
};

/** Creates a source from title files and topic files, alone or merged into the items of `base`. */
export function createStarterTitlesSource(
  titleFiles: InputFile[],
  topicFiles: InputFile[],
  base: DetectedSource | undefined,
): DetectedSource {
  return {
    files: [...(base?.files ?? []), ...titleFiles, ...topicFiles],
    read: async () =>
      mergeDescriptions(await base?.read(), await readTitleFiles(titleFiles), {
        credit: CREDIT,
        replacesTitles: true,
        topics: await readTopicFiles(topicFiles),
      }),
  };
}
