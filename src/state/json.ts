/** Settings and mappings are plain JSON data, and are compared as such. */
export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  value === undefined || (typeof value === "object" && value !== null && !Array.isArray(value));

/** Two changes of the same JSON value. Where both change the same key, the second wins. */
export function merged(base: unknown, first: unknown, second: unknown): unknown {
  if (sameJson(base, second)) return first;
  if (!first || !second || !isRecord(base) || !isRecord(first) || !isRecord(second)) return second;
  const entries = Object.keys({ ...first, ...second }).map((key) => [
    key,
    merged(base?.[key], first[key], second[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
