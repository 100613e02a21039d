/** Runs `factory` in its own effect root, so that its derived values and effects outlive the current component. */
export function createInEffectRoot<T>(factory: () => T): T {
  let instance!: T;
  $effect.root(() => {
    instance = factory();
  });
  return instance;
}
