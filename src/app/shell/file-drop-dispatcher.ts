import type { FileKind } from '../../domain/file-kind.ts';
import type { Router } from './router.svelte.ts';

type DropHandler = (files: File[]) => void;

/** The paths of the screens that read each kind. The first receives files that are dropped on an unlisted screen. */
const ROUTE_PATHS_BY_KIND: Record<FileKind, string[]> = {
  backup: ['backup'],
  sync: ['sync'],
  taste: ['people'],
  catalog: ['catalogs', 'lab'],
  dataset: ['catalogs', 'lab'],
  // On People, an export is a friend's, and must not reach the user's own library.
  export: ['import', 'people'],
  table: ['import', 'people', 'catalogs', 'lab', 'find'],
  unknown: ['import', 'people', 'catalogs', 'lab', 'backup', 'sync'],
};

/** Unreadable files are `unknown`: the screen that receives them reports the cause. */
function classifyDrop(files: File[]): Promise<FileKind> {
  return import('../../rpc/classify-job.ts')
    .then(({ classifyFilesInWorker }) => classifyFilesInWorker(files))
    .catch(() => 'unknown');
}

/** Classifies dropped files, and dispatches them to the last subscribed handler of the screen that reads their kind. */
export class FileDropDispatcher {
  #handlers: DropHandler[] = [];
  #pendingDrop?: { files: File[]; navigationId: number };

  constructor(private readonly router: Router) {}

  async dispatch(files: File[]): Promise<void> {
    const { path: dropPath } = this.router;
    const acceptingPaths = ROUTE_PATHS_BY_KIND[await classifyDrop(files)];
    const hasHandler = this.#handlers.length > 0;
    // Find and the Lab subscribe only in some of their views.
    const canStay = acceptingPaths.includes(dropPath) && (hasHandler || !['find', 'lab'].includes(dropPath));
    const path = canStay ? dropPath : acceptingPaths[0];
    const handler = path === this.router.path ? this.#handlers.at(-1) : undefined;
    if (handler) return handler(files);
    this.router.navigate(path);
    this.#pendingDrop = { files, navigationId: this.router.navigationId };
  }

  /** Subscribes `handler` to dropped files. Returns an unsubscribe function. */
  subscribe(handler: DropHandler): () => void {
    this.#handlers.push(handler);
    const pendingDrop = this.#pendingDrop;
    this.#pendingDrop = undefined;
    if (pendingDrop?.navigationId === this.router.navigationId) handler(pendingDrop.files);
    return () => (this.#handlers = this.#handlers.filter((other) => other !== handler));
  }
}
