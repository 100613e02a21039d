import * as v from 'valibot';
import { defineRecord, preserveUnknownFields } from '../../../domain/record-type.ts';
import {
  AGGREGATION_STRATEGIES,
  MAX_CONTACTS,
  SHAREABLE_CATEGORIES,
  type ContactPreview,
  type Friends,
  type GroupOptions,
  type SharingSettings,
} from '../../../domain/social.ts';
import { InputError } from '../../../util/errors.ts';
import type { Library, Undo } from '../../services/library.svelte.ts';
import type { Records } from '../../services/records.ts';
import { CONTACT_RECORD, type Contact } from './contact-record.ts';
import { validateName } from './form-values.ts';

/** Contact files are loaded at every start and included in every backup. */
const MAX_STORED_MEGABYTES = 50;
const DEFAULT_TRUST = 0.5;

export interface GroupSelection extends GroupOptions {
  /** The ids of the selected profiles and contacts. */
  profiles: string[];
  companions: string[];
}

const stringArraySchema = v.array(v.string());

const GROUP_RECORD = defineRecord<GroupSelection>(
  'group',
  preserveUnknownFields(
    v.object({
      profiles: stringArraySchema,
      companions: stringArraySchema,
      strategy: v.picklist(AGGREGATION_STRATEGIES),
      rewatches: v.boolean(),
    }),
  ),
);

export const SHARING_RECORD = defineRecord<SharingSettings>(
  'sharing',
  preserveUnknownFields(
    v.object({
      id: v.string(),
      name: v.string(),
      mayPassOn: v.boolean(),
      include: v.array(v.picklist(SHAREABLE_CATEGORIES)),
      withoutLabels: stringArraySchema,
      withoutEntries: stringArraySchema,
      carry: stringArraySchema,
    }),
  ),
);

/**
 * The active profile's friends and guests. They are stored as records, so their data cannot affect the user's entries.
 */
export class ContactStore {
  /** The last group's members and aggregation options. */
  readonly group: Records<GroupSelection>;
  readonly sharing: Records<SharingSettings>;
  readonly #records: Records<Contact>;

  constructor(library: Library) {
    this.#records = library.getRecords(CONTACT_RECORD);
    this.group = library.getRecords(GROUP_RECORD);
    this.sharing = library.getRecords(SHARING_RECORD);
  }

  get all(): (Contact & { id: string })[] {
    return this.#records.all
      .map(({ key, value }) => ({ id: key, ...value }))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  get friends(): Friends {
    return { ownId: this.sharing.get()?.id, files: this.all.filter(({ role }) => role === 'friend') };
  }

  get(id: string): Contact | undefined {
    return this.#records.get(id);
  }

  /** A newer file with the same `id` replaces the older one, and retains `trust`. */
  async save({ id, text, mayPassOn }: ContactPreview, name: string, role: Contact['role']): Promise<Undo> {
    const otherContacts = this.all.filter((other) => other.id !== id);
    const totalLength = otherContacts.reduce((sum, other) => sum + other.text.length, text.length);
    if (otherContacts.length >= MAX_CONTACTS || totalLength > MAX_STORED_MEGABYTES * 1e6) {
      throw new InputError(
        `A profile keeps ${MAX_CONTACTS} friends and guests at most, with ${MAX_STORED_MEGABYTES} MB of files. Remove someone first.`,
      );
    }
    return this.#updateContact(id, (stored) => ({
      name: validateName(name),
      role,
      mayPassOn,
      text,
      trust: stored?.trust ?? DEFAULT_TRUST,
    }));
  }

  update(id: string, fields: Partial<Pick<Contact, 'name' | 'role' | 'trust'>>): Promise<Undo> {
    return this.#updateContact(
      id,
      (stored) => stored && { ...stored, ...fields, name: validateName(fields.name ?? stored.name) },
    );
  }

  remove(id: string): Promise<Undo> {
    return this.#updateContact(id, () => undefined);
  }

  async #updateContact(id: string, updater: (stored?: Contact) => Contact | undefined): Promise<Undo> {
    let previous: Contact | undefined;
    await this.#records.update((stored) => updater((previous = stored)), id);
    return () => this.#records.update(() => previous, id);
  }
}
