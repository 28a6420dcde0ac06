import type { Column } from "../../formats/column";
import { isMissing, parseNumber } from "../../formats/numbers";
import { baseName, plainName } from "../../formats/plan";
import type { Table } from "../../formats/table";
import type { Manifest } from "../../run/manifest";
import { ROLE_NAMES, ROLES, type Role } from "../../run/roles";
import { columnOf, findColumn, isFilled } from "../columns";

const PLAIN_NAMES = Object.fromEntries(ROLES.map((role) => [role, ROLE_NAMES[role].map(plainName)]));
const ALL_NAMES = new Set(Object.values(PLAIN_NAMES).flat());

/** A whole name is tried before what follows its prefix, so `task.id` is task_id. */
export const knownName = (column: string): string =>
  ALL_NAMES.has(plainName(column)) ? plainName(column) : baseName(column);

export const hasRoleName = (column: string): boolean => ALL_NAMES.has(knownName(column));

const wordsOf = (column: Column): string[] =>
  ((column.lists?.items ?? column).text?.words ?? []).filter((word) => !isMissing(word));

const holdsNumbers = (column: Column): boolean =>
  wordsOf(column).every((word) => !Number.isNaN(parseNumber(word, true)));

/** The 1 of an `outcome` could mean either, and so could its true. */
const holdsOutcomeWords = (column: Column): boolean =>
  !holdsNumbers(column) && !wordsOf(column).every((word) => /^(?:true|false|yes|no)$/i.test(word));

/** Whether the column's content lets its name be believed. */
function fits(role: Role, name: string, table: Table): boolean {
  const column = columnOf(table, name);
  if (role === "onset") return !column.lists;
  if (role === "cluster" && column.lists) return false;
  if (!isFilled(column) || column.tally.vectors > column.tally.numbers) return false;
  if (role === "success" && knownName(name) === "outcome") return holdsOutcomeWords(column);
  if (role === "duration") return !column.lists && (column.tally.numbers > 0 || column.tally.texts === 0);
  if (role !== "monitor") return true;
  return findColumn(table, "score") !== undefined || (wordsOf(column).length > 1 && !holdsNumbers(column));
}

/** Naming one of these answers the question that the other would. */
const ALTERNATIVES: Partial<Record<Role, Role>> = { success: "failed", failed: "success", onset: "onsetFlag" };

/** Each role's columns in one table: those that run.json names, or else every candidate, best first. */
export function candidatesByName(table: Table, manifest: Manifest): Record<Role, string[]> {
  const named = (role: Role): string[] =>
    [manifest.columns?.[role] ?? []].flat().flatMap((name) => findColumn(table, name) ?? []);
  const declared = (manifest.monitors ?? []).map(({ name, column = name }) => column);
  // Ranking within a stream or a split leaves it what it is.
  const taken = new Set(ROLES.filter((role) => !["task", "episode", "cluster"].includes(role)).flatMap(named));
  for (const { alarmTime } of manifest.monitors ?? []) taken.add((alarmTime && findColumn(table, alarmTime)) ?? "");
  const ids = new Set([...named("task"), ...named("episode")]);
  const known = [...table.columns.keys()]
    .filter((name) => !taken.has(name) && !/^\$\w+$/.test(name))
    .map((name) => ({ name, as: knownName(name) }));
  const guessed = (role: Role): string[] =>
    PLAIN_NAMES[role]
      .flatMap((wanted) => known.filter(({ as }) => as === wanted).sort((a, b) => a.name.length - b.name.length))
      // A setting such as config/duration must not go before the episode's own steps.
      .sort((a, b) => (role === "time" ? 0 : Number(a.as !== plainName(a.name)) - Number(b.as !== plainName(b.name))))
      .map(({ name }) => name)
      .filter((name) => role === "time" || !declared.includes(name))
      .filter((name) => ["stream", "split", "task", "episode", "cluster"].includes(role) || !ids.has(name))
      .filter((name) => fits(role, name, table));
  const isOpen = (role: Role): boolean =>
    manifest.columns?.[role] === undefined && !manifest.columns?.[ALTERNATIVES[role] ?? role];
  return Object.fromEntries(ROLES.map((role) => [role, isOpen(role) ? guessed(role) : named(role)])) as Record<
    Role,
    string[]
  >;
}

/** Tables join on equal values, so a name that all of them have goes before a better one that only some have. */
export function sharedNameFirst(candidates: string[][]): string[][] {
  const having = candidates.filter((names) => names.length > 0);
  const isShared = (name: string): boolean =>
    having.every((names) => names.some((other) => knownName(other) === knownName(name)));
  return candidates.map((names) => [...names.filter(isShared), ...names.filter((name) => !isShared(name))]);
}
