/** Defers `compute` until the first call, and caches its result. */
export function memoizeOnce<Result>(compute: () => Result): () => Result {
  let cached: { result: Result } | undefined;
  return () => (cached ??= { result: compute() }).result;
}

/** Memoizes `compute` by the identity of its argument, which is held weakly. */
export function memoizeWeak<Owner extends object, Value>(compute: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, compute(owner));
    return values.get(owner) as Value;
  };
}
