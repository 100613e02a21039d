const BATCH_SIZE = 500;

export interface BatchOptions {
  /** Called between batches, so that the page can render and handle input during a large import or restore. */
  yieldToEventLoop?: () => Promise<unknown>;
}

export async function forEachBatched<Row>(
  rows: Iterable<Row>,
  { yieldToEventLoop }: BatchOptions,
  visit: (row: Row, index: number) => void,
): Promise<void> {
  let index = 0;
  for (const row of rows) {
    visit(row, index++);
    if (index % BATCH_SIZE === 0) await yieldToEventLoop?.();
  }
}
