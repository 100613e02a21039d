/** Assigns consecutive indexes to ids in order of first appearance. */
export class IdIndex {
  readonly ids: string[] = [];
  readonly #indexByString = new Map<string, number>();
  /** The index plus one of each integer id, which avoids allocating a string for each of millions of rows. */
  #indexByNumber = new Uint32Array(1 << 12);

  internString(id: string): number {
    let index = this.#indexByString.get(id);
    if (index === undefined) this.#indexByString.set(id, (index = this.ids.push(id) - 1));
    return index;
  }

  internNumber(id: number): number {
    if (id >= this.#indexByNumber.length) {
      const resized = new Uint32Array(2 * id);
      resized.set(this.#indexByNumber);
      this.#indexByNumber = resized;
    }
    return (this.#indexByNumber[id] ||= this.internString(String(id)) + 1) - 1;
  }
}
