import type { EncodeText, VectorCoverage } from '../../domain/encoder.ts';
import { decodeVectorFile, encodeVectorFile } from '../../formats/vectors/vector-file.ts';
import { hasItemTexts } from '../../recommender/search/item-texts.ts';
import { ItemVectors } from '../../recommender/search/item-vectors.ts';
import { getSemanticIndex, SemanticIndex, setSemanticIndex } from '../../recommender/search/semantic-index.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import type { Session } from '../session.ts';

export interface VectorUpdate extends VectorCoverage {
  /** The vectors that the call added, as a vector file. Undefined if it added none. */
  addedFile?: Uint8Array<ArrayBuffer>;
}

/** Queries that supply search by meaning with its vectors and its encoder. */
export function createSemanticQueries({ catalog: { items }, kernels, recommender }: Session) {
  const getItemVectors = memoizeOnce(() => new ItemVectors(items, kernels, recommender.itemStats.popularity));
  const createUpdate = (addedHashes: bigint[]): VectorUpdate => ({
    ...getItemVectors().coverage,
    addedFile: addedHashes.length > 0 ? encodeVectorFile(getItemVectors().selectVectors(addedHashes)) : undefined,
  });
  return {
    hasDescriptions: (): boolean => hasItemTexts(items),
    /** Without `encodeText`, searches use keywords only. */
    setEncoder: (encodeText?: EncodeText): void =>
      setSemanticIndex(items, encodeText && new SemanticIndex(getItemVectors(), encodeText)),
    /** Adds those vectors of `files` that belong to the catalog's items. */
    async addVectorFiles(files: Blob[]): Promise<VectorUpdate> {
      const buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
      return createUpdate(
        buffers.flatMap((buffer) => getItemVectors().addVectors(decodeVectorFile(new Uint8Array(buffer)))),
      );
    },
    /** Embeds the `count` most popular texts that have no vector. */
    async embedItems(count: number): Promise<VectorUpdate> {
      const index = getSemanticIndex(items);
      if (!index) return createUpdate([]);
      const hashes = index.itemVectors.getMissingHashes(count);
      await index.itemVectors.embedTexts(hashes, index.encodeText);
      return createUpdate(hashes);
    },
  };
}
