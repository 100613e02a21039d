import { getFileName, type InputFile } from '../files/input-file.ts';

export const BACKUP_FILE_MESSAGE = 'is a Hushpick backup. Restore it under “Backup”.';

const UNSUPPORTED_FILE_TYPES: [ending: RegExp, what: string][] = [
  [/\.(xls|xlsb|ods|numbers)$/, 'is a spreadsheet of a kind that Hushpick cannot read. Save it as .xlsx or CSV.'],
  [/\.hushpick$/, 'is a catalog. Open it under “Catalogs”.'],
  [/\.age$/, BACKUP_FILE_MESSAGE],
  [/\.(pdf|docx?|rtf|pages)$/, 'is a document, not a table. An export is CSV, JSON or a zip of them.'],
  [/\.(png|jpe?g|gif|webp|heic|svg)$/, 'is a picture. An export is CSV, JSON or a zip of them.'],
  [/\.zip$/, 'is a zip inside a zip. Unpack the outer one first.'],
  [/\.(7z|rar|tar|tgz|xz|bz2)$/, 'is packed in a way that Hushpick cannot read. Unpack it first.'],
];

/** Letterboxd's file of the user's own reviews. `likes/reviews.csv` lists those of other people. */
const REVIEWS_PATH = /(^|\/)(?<!(likes|deleted|orphaned)\/)reviews\.csv$/i;
/** Files with personal data that Letterboxd and Trakt export alongside the ratings. */
const PERSONAL_DATA_PATH =
  /(^|\/)((profile|reviews|comments|likes\/lists)\.csv|(user|comments|notes|network|likes|collection)[-/][^/]*\.json)$/;
const DELETED_ENTRIES_PATH = /(^|\/)(deleted|orphaned)\/((likes|lists)\/[^/]*|(diary|reviews|comments)\.csv)$/;
/**
 * Netflix's full data export includes addresses and payments, so only `NETFLIX_ALLOWED_PATH` is opened in its
 * directories.
 */
const NETFLIX_DIRECTORY = /content_interaction\/[^/]*$/;
const NETFLIX_ALLOWED_PATH = /content_interaction\/(viewingactivity|ratings|mylist)\.csv$/;

export function isReviewsFile({ path }: InputFile): boolean {
  return REVIEWS_PATH.test(path);
}

/**
 * Returns a function that gives the reason to skip a file, based only on paths. A single input file is not skipped as
 * personal data.
 */
export function createSkipReasonGetter(
  files: readonly InputFile[],
  includesReviews = false,
): (file: InputFile) => string | undefined {
  const paths = files.map(({ path }) => path.toLowerCase());
  const netflixRoots = [
    ...new Set(paths.filter((path) => NETFLIX_DIRECTORY.test(path)).map((path) => path.replace(NETFLIX_DIRECTORY, ''))),
  ];
  const isExcludedNetflixFile = (path: string): boolean =>
    !NETFLIX_ALLOWED_PATH.test(path) &&
    netflixRoots.some(
      (root) => path.startsWith(root) && path.includes('/', root.length) && !path.includes('.zip/', root.length),
    );

  return (file) => {
    const path = file.path.toLowerCase();
    if (DELETED_ENTRIES_PATH.test(path)) return `${file.path} holds entries that were deleted.`;
    if (includesReviews && isReviewsFile(file)) return undefined;
    if (files.length > 1 && (PERSONAL_DATA_PATH.test(path) || isExcludedNetflixFile(path))) {
      return `${file.path} holds no ratings and may be personal, so it was not opened.`;
    }
    const unsupportedType = UNSUPPORTED_FILE_TYPES.find(([extensionPattern]) => extensionPattern.test(path));
    if (unsupportedType) return `${file.path} ${unsupportedType[1]}`;
    return files.length > 1 && /\.(?!(csv|tsv|txt|json|xml|xlsx|xlsm)$)[^.]*$/.test(getFileName(file))
      ? `${file.path} is not CSV, JSON, XML or a workbook.`
      : undefined;
  };
}
