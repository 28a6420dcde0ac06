export type Cache<T> = (owner: object, key: string, compute: () => T) => T;

/** Keeps each owner's `size` most recently used results, until the owner is garbage-collected. */
export function createCache<T>(size: number): Cache<T> {
  const owners = new WeakMap<object, Map<string, T>>();
  return (owner, key, compute) => {
    const results = owners.get(owner) ?? new Map<string, T>();
    owners.set(owner, results);
    const result = results.has(key) ? (results.get(key) as T) : compute();
    results.delete(key);
    results.set(key, result);
    if (results.size > size) results.delete(results.keys().next().value as string);
    return result;
  };
}
