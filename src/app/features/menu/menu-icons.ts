import Database from '@lucide/svelte/icons/database';
import FileUp from '@lucide/svelte/icons/file-up';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import HardDriveDownload from '@lucide/svelte/icons/hard-drive-download';
import Lock from '@lucide/svelte/icons/lock';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import Settings2 from '@lucide/svelte/icons/settings-2';
import ShieldCheck from '@lucide/svelte/icons/shield-check';
import Users from '@lucide/svelte/icons/users';
import type { Icon } from '../../components/icon.ts';

/** The icon of each path in the `more` section. Separate from the header's icons, which the first screen loads. */
export const MENU_ICONS: Partial<Record<string, Icon>> = {
  import: FileUp,
  catalogs: Database,
  people: Users,
  backup: HardDriveDownload,
  sync: RefreshCw,
  lock: Lock,
  privacy: ShieldCheck,
  lab: FlaskConical,
  settings: Settings2,
};
