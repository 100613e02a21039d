import type { ItemMetadata } from '../../../domain/items.ts';
import type { Entry, VersionVector } from '../../../domain/profile.ts';
import { writeNote, type NoteVersion } from '../../../profile/diary-edits.ts';
import { getNoteVersionVector } from '../../../profile/notes.ts';
import { collectAssertions } from '../../../profile/resolve-entry.ts';
import { getErrorMessage } from '../../../util/errors.ts';
import type { Library } from '../../services/library.svelte.ts';

/** The text of one note editor. Every change is written at once, with at most one write in flight. */
export class NoteDraft {
  text = $state('');
  status = $state<'idle' | 'saving' | 'saved' | 'failed'>('idle');
  errorMessage = $state<string>();

  readonly #library: Library;
  readonly #editorId = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  #replaces: VersionVector = {};
  #hasCommitted = false;
  #lastTarget?: Entry | ItemMetadata;

  constructor(library: Library) {
    this.#library = library;
  }

  /** Whether `text` has changes that are not committed. */
  get isDirty(): boolean {
    return this.status === 'saving' || this.status === 'failed';
  }

  /** Replaces `text` by the stored note of `entry`, unless the draft is dirty. */
  load(entry: Entry | undefined): void {
    if (this.isDirty) return;
    this.text = entry?.note ?? '';
    this.#replaces = entry ? getNoteVersionVector(collectAssertions(this.#library.getRows(entry))) : {};
  }

  /** Repeats the last `save` if it failed. */
  async retrySave(): Promise<void> {
    if (this.status === 'failed' && this.#lastTarget) await this.save(this.#lastTarget, this.text);
  }

  /** Does not reject: a storage error sets `status` to `failed`, and `text` is retained. */
  async save(target: Entry | ItemMetadata, text: string): Promise<void> {
    this.text = text;
    this.#lastTarget = target;
    if (this.status === 'saving') return;
    this.status = 'saving';
    try {
      for (let committedText: string | undefined; committedText !== this.text;) {
        const version: NoteVersion = { text: this.text, editorId: this.#editorId, replaces: this.#replaces };
        await this.#library.editEntry(target, (context) => writeNote(context, version), {
          skipsUndo: true,
          skipsReminder: this.#hasCommitted || undefined,
        });
        this.#hasCommitted = true;
        committedText = version.text;
      }
      this.status = 'saved';
    } catch (error) {
      this.errorMessage = getErrorMessage(error);
      this.status = 'failed';
    }
  }
}
