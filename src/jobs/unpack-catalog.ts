import { transfer } from 'comlink';
import { unpackSections, type SectionGroup } from '../formats/catalog/catalog-file.ts';
import type { RawSections } from '../formats/catalog/catalog-sections.ts';
import { collectBuffers } from '../util/transfer.ts';

/** Decompresses one group of sections of the catalog `file`, and transfers their buffers to the caller. */
export async function runUnpackJob({ file, group }: { file: Blob; group: SectionGroup }): Promise<RawSections> {
  const sections = await unpackSections(file, group);
  return transfer(sections, collectBuffers(sections));
}
