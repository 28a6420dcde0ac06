/**
 * How a column is to be read. Ids and flags stay text, so 007 is not 7. A "stamp" is a time or date that may
 * instead be a fact about its episode. A "spare" column is kept only while it has few distinct values.
 */
export type Use = "episode" | "id" | "outcome" | "flag" | "time" | "stamp" | "onset" | "length" | "number" | "spare";

/** All that a reader knows of roles. Keys are plain names. */
export interface Plan {
  named: Map<string, Use>;
  /** These match after any prefix, too. */
  guessed: Map<string, Use>;
  /** Whether every other column may be a monitor. */
  otherwise: "number" | "spare";
}

/** Without case, spaces and punctuation. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;

/** The same, without a `prefix/` or `prefix.`. */
export const baseName = (name: string): string => plainName(name.replace(/^.*[/.](?=.*[\p{L}\p{N}])/su, ""));

/** Thousands of files ask about the same few names. */
const known = new WeakMap<Plan, Map<string, Use | undefined>>();

export function plannedUse(plan: Plan, name: string): Use | undefined {
  const { named, guessed } = plan;
  const uses = known.get(plan) ?? new Map<string, Use | undefined>();
  if (!uses.has(name)) {
    known.set(plan, uses);
    uses.set(name, named.get(plainName(name)) ?? guessed.get(plainName(name)) ?? guessed.get(baseName(name)));
  }
  return uses.get(name);
}

export const isText = (use: Use): boolean => ["episode", "id", "outcome", "flag", "spare"].includes(use);
export const isTime = (use: Use | undefined): boolean => use === "time" || use === "stamp";
