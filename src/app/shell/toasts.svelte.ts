import { getErrorMessage } from '../../util/errors.ts';

export interface Toast {
  text: string;
  isError?: boolean;
  undo?: () => unknown;
}

/** One message at a time: the newest replaces the last. */
export class Toasts {
  current = $state.raw<Toast>();
  /** The mounted toast bars. Only the last one renders: a modal mounts its own, because it makes the page's inert. */
  barIds = $state.raw<symbol[]>([]);

  show(text: string, undo?: () => unknown): void {
    this.current = { text, undo };
  }

  showError(error: unknown): void {
    this.current = { text: getErrorMessage(error), isError: true };
  }

  dismiss(): void {
    this.current = undefined;
  }

  /** Shows `text` after `edit` resolves, with the undo function that it returns, or shows the error if it rejects. */
  async showOutcome(text: string, edit: Promise<unknown>, undo?: () => unknown): Promise<void> {
    try {
      const result = await edit;
      this.show(text, undo ?? (typeof result === 'function' ? () => result() : undefined));
    } catch (error) {
      this.showError(error);
    }
  }

  async undo(): Promise<void> {
    const undo = this.current?.undo;
    if (!undo) return;
    this.dismiss();
    await this.showOutcome(
      'Undone',
      Promise.resolve()
        .then(undo)
        .then(() => undefined),
    );
  }
}
