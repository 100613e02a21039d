import { ProfileDatabase } from '../../storage/profile-database.ts';
import { Library } from './library.svelte.ts';

/** The page's `Library` singleton. */
export const library = new Library(new ProfileDatabase());
