import Compass from '@lucide/svelte/icons/compass';
import Ellipsis from '@lucide/svelte/icons/ellipsis';
import Fingerprint from '@lucide/svelte/icons/fingerprint-pattern';
import LibraryBig from '@lucide/svelte/icons/library-big';
import Sparkles from '@lucide/svelte/icons/sparkles';
import type { Icon } from '../components/icon.ts';

/** The navigation icon of each path in the `main` section. */
export const ROUTE_ICONS: Partial<Record<string, Icon>> = {
  '': Sparkles,
  find: Compass,
  library: LibraryBig,
  taste: Fingerprint,
  more: Ellipsis,
};
