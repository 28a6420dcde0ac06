import { asText, type Column } from "../../formats/column";
import { quote } from "../../formats/refusal";
import type { Table } from "../../formats/table";
import { ROLE_QUESTIONS, type Role } from "../../run/roles";
import { flagOf, truthOf } from "../../run/words";
import { columnOf, isNumeric } from "../columns";
import type { Inquiry, Proposal } from "../doubt";
import { describePathColumn } from "./file-names";
import type { MappedTable } from "./mapped-table";

const LOOKED_AT_ROWS = 2000;
const EXAMPLES = 4;
const MOST_PROPOSED = 4;

/** A column as a question speaks of it. */
export const spoken = (column: string): string => describePathColumn(column) ?? quote(column);

/** Distinct values, since the first rows of a log all belong to one episode. */
export function examplesOf(table: Table, name: string): string[] {
  const whole = columnOf(table, name);
  const { numbers, text, tally } = whole.lists?.items ?? whole;
  const found = new Set(text?.words.slice(0, EXAMPLES));
  for (let row = 0; numbers && row < numbers.length && found.size < EXAMPLES; row++) {
    if (numbers[row] === numbers[row - 1] || Number.isNaN(numbers[row])) continue;
    found.add(String(tally.booleans > tally.numbers ? numbers[row] === 1 : numbers[row]));
  }
  return [...found];
}

/** The share of neighbouring rows in which the number rises, and of rows whose value comes again. */
function movement({ numbers, text, givenUp }: Column, rows: number): { rising: number; recurring: number } {
  if (!numbers) return { rising: 0, recurring: text ? 1 - text.words.length / rows : givenUp ? 0.6 : 0 };
  const head = numbers.subarray(0, LOOKED_AT_ROWS);
  const rises = head.filter((value, row) => value > head[row - 1]).length;
  return { rising: rises / head.length, recurring: 1 - new Set(head).size / head.length };
}

export const ROLE_HINTS: Partial<Record<Role, RegExp>> = {
  episode: /ep|id|trial|run|rollout|seed|attempt|traj|demo|no$/i,
  success: /succ|ok|fail|result|outcome|solved|won|pass|status|reason|reward|terminated|goal|reached|complet/i,
  time: /time|step|tick|frame|sec|iter|ms$/i,
  duration: /len|dur|steps|end|finish|count|valid/i,
};

const SAYS_FAILURE = /fail|error|trunc|time_?d?_?out|crash|collision|abort/i;

function likelihood(role: Role, name: string, whole: Column, rows: number): number {
  const column = whole.lists?.items ?? whole;
  const hint = ROLE_HINTS[role]?.test(name) ? 1 : 0;
  const words = whole.lists ? null : asText(column, rows, 4)?.words;
  const { rising, recurring } = movement(column, rows);
  if (role === "success") {
    const known = words?.every((word) => flagOf(word, "success") !== undefined);
    if (!words || words.length < 2) return 0;
    return known ? 2 + hint : hint + Number(words.length === 2) / 2;
  }
  if (role === "time") return rising > 0.8 ? 1 + rising + hint : hint / 2;
  if (role === "duration") return isNumeric(column) ? hint + recurring : 0;
  const isSteady = recurring > 0.5 && rising < 0.8;
  // A rounded score recurs as an id does, but ids are seldom fractions.
  const hasFractions = column.numbers?.subarray(0, LOOKED_AT_ROWS).some((value) => Math.abs(value % 1) > 0);
  const likeAnId = (isSteady && words?.length !== 1 ? 1 : 0) + (isSteady && !words ? 1 : 0);
  return hint + likeAnId * (hasFractions ? 0.25 : 1);
}

export function naming(role: Role, name: string, table: Table): Proposal {
  const examples = examplesOf(table, name);
  if (role !== "success") return { label: quote(name), examples, change: { columns: { [role]: name } } };
  const failed = SAYS_FAILURE.test(name);
  const isFlag = examples.every((word) => truthOf(word) !== undefined);
  const label = `${quote(name)} ${isFlag ? `is true for a ${failed ? "failure" : "success"}` : "tells the outcome"}`;
  return { label, examples, change: { columns: failed ? { failed: name, success: null } : { success: name } } };
}

/** Asks for a role, with the columns that look like it first. */
export function askFor(role: Role, logs: MappedTable[], others: Proposal[] = []): Inquiry {
  // Gymnasium's `terminated` may be the only sign of a success.
  const mayChange = (other: string): boolean =>
    other === role || other === "cluster" || (role === "success" && other === "done");
  const scored = logs.flatMap(({ table, roles }) => {
    const used = Object.entries(roles).flatMap(([other, names]) => (mayChange(other) ? [] : names));
    return [...table.columns]
      .filter(([name]) => !used.includes(name))
      .map(([name, column]) => {
        const inAll = logs.length > 1 && logs.every((log) => log.table.columns.has(name));
        const score = likelihood(role, name, column, table.rows);
        return { name, table, score: score + (role === "episode" && inAll ? 2 : 0) };
      });
  });
  const likely = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i)
    .slice(0, MOST_PROPOSED);
  const proposals = [...likely.map(({ name, table }) => naming(role, name, table)), ...others];
  return { text: ROLE_QUESTIONS[role], role, proposals };
}
