import { InputError } from '../../../util/errors.ts';
import { splitYear } from '../../../util/text.ts';
import { getFileName, type InputFile } from '../../files/input-file.ts';
import { readHead } from '../../files/text.ts';
import type { TopicDescription } from '../topics.ts';
import { readRows, sortByFileName, splitList } from './rows.ts';

export const TOPIC_FILE_HEADER = 'topic|other phrasings|films|series|books';
/** The kinds of the title columns, in order. */
const KINDS = ['film', 'series', 'book'];

export async function isTopicFile(file: InputFile): Promise<boolean> {
  return getFileName(file).endsWith('.txt') && (await readHead(file)).startsWith(TOPIC_FILE_HEADER);
}

export async function readTopicFiles(files: readonly InputFile[]): Promise<TopicDescription[]> {
  const rows = await Promise.all(sortByFileName(files).map((file) => readRows(file, TOPIC_FILE_HEADER)));
  return rows.flat().map(({ cells: [name, otherPhrasings, ...titleLists], location }) => {
    if (!name) throw new InputError(`${location} has no topic.`);
    const rankedReferences = titleLists.flatMap((titles, column) =>
      splitList(titles).map((title, rank, { length }) => ({
        reference: { kind: KINDS[column], ...splitYear(title) },
        relativeRank: rank / length,
      })),
    );
    return {
      phrasings: [name, ...splitList(otherPhrasings)],
      references: rankedReferences.sort((a, b) => a.relativeRank - b.relativeRank).map(({ reference }) => reference),
    };
  });
}
