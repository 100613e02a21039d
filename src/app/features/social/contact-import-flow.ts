import { isTasteFile, type ContactPreview } from '../../../domain/social.ts';
import { InputError } from '../../../util/errors.ts';
import { ParseFlow } from '../../services/parse-flow.svelte.ts';
import { generateRandomId } from './form-values.ts';
import { contactStore, socialClient } from './social-state.ts';

type ContactImportStep = { name: 'reading' } | { name: 'previewing'; preview: ContactPreview; isExport: boolean };

/** Parses a contact's taste file or export into a preview, without writing to storage. */
export class ContactImportFlow extends ParseFlow<ContactImportStep> {
  protected async computeNextStep(signal: AbortSignal): Promise<ContactImportFlow['step']> {
    const { files } = this;
    this.step = { name: 'reading' };
    if ((await Promise.all(files.map(isTasteFile))).includes(true)) {
      if (files.length > 1) throw new InputError('A taste file is one person. Add them one at a time.');
      const preview = await socialClient.readTaste(files[0]);
      if (preview.id === contactStore.sharing.get()?.id) throw new InputError('This is your own taste file.');
      return { name: 'previewing', preview, isExport: false };
    }
    const parseResult = await this.parseExports(signal);
    if ('question' in parseResult) return { name: 'asking', question: parseResult.question };
    const preview = await socialClient.readExport(parseResult, generateRandomId());
    return { name: 'previewing', preview: { ...preview, name: this.options.profile ?? '' }, isExport: true };
  }
}
