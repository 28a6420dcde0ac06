/** All that an anonymous copy may hold of its author's words, in the order in which they are shown. */
export const NAME_KINDS = [
  "benchmark",
  "method",
  "monitor",
  "repeat",
  "candidate",
  "slice",
  "task",
  "description",
  "stream",
  "column",
  "unit",
  "reason",
] as const;

export type NameKind = (typeof NAME_KINDS)[number];

/** The author's own choices, in place of what is proposed. Plain data. */
export type Renaming = { kind: NameKind; name: string; to: string }[];

export interface ShownName {
  kind: NameKind;
  name: string;
  /** It is prose, a path or an address, or was cut from a file's name, so a stand-in is proposed. */
  isWithheld: boolean;
  proposal: string;
  shownAs: string;
  /** Why it cannot be called so. */
  fault: string | null;
}

/** A monitor is a column and a method by default, so one name must stay one across the three. */
export const spaceOf = (kind: string): string => (kind === "method" || kind === "column" ? "monitor" : kind);

export const pluralOf = (kind: NameKind): string =>
  kind === "description" ? "task descriptions" : kind === "reason" ? "reasons for exclusions" : `${kind}s`;
