import { asText, type Column } from "../../formats/column";
import { isNumeric } from "../columns";
import type { Remapping } from "../notice";
import type { Question } from "../reading";
import type { Role } from "../roles";
import type { Sheet } from "../sheet";
import { flagOf } from "../words";

const LOOKED_AT_ROWS = 2000;

/** The share of neighbouring rows in which the number rises, and in which the cell stays the same. */
function movement({ numbers, text, givenUp }: Column, rows: number): { rising: number; steady: number } {
  if (!numbers) return { rising: 0, steady: text ? 1 - text.values.length / rows : givenUp ? 0.6 : 0 };
  const head = numbers.subarray(0, LOOKED_AT_ROWS);
  const share = (test: (value: number, before: number) => boolean): number =>
    head.filter((value, row) => row > 0 && test(value, head[row - 1])).length / head.length;
  return { rising: share((value, before) => value > before), steady: share((value, before) => value === before) };
}

const HINTS: Partial<Record<Role, RegExp>> = {
  episode: /ep|id|trial|run|rollout|seed|attempt|traj|demo|no$/i,
  success: /succ|ok|fail|result|outcome|solved|won|pass|status|reward/i,
  time: /time|step|tick|frame|sec|iter|ms$/i,
  duration: /len|dur|steps|end|finish|count/i,
};

function likelihood(role: Role, name: string, whole: Column, rows: number): number {
  const column = whole.lists?.items ?? whole;
  const hint = HINTS[role]?.test(name) ? 1 : 0;
  const words = whole.lists ? null : asText(column, rows, 4)?.words;
  const { rising, steady } = movement(column, rows);
  if (role === "success") {
    const known = words?.every((word) => flagOf(word, "success") !== undefined);
    return words && words.length > 1 ? 1 + hint + (known ? 1 : 0) : hint / 2;
  }
  if (role === "time") return rising > 0.8 ? 1 + rising + hint : hint / 2;
  if (role === "duration") return isNumeric(column) ? hint + steady : 0;
  return (steady > 0.5 && words?.length !== 1 ? 1 : 0) + hint + (steady > 0.5 && !words ? 1 : 0);
}

/** Asks for a role, with the columns that look like it first. */
export function askFor(role: Role, sheets: Sheet[], answers: Remapping[] = []): Question {
  const scored = sheets.flatMap(({ table, roles }) => {
    const used = Object.entries(roles).flatMap(([other, names]) => (other === role ? [] : names));
    const free = [...table.columns].filter(([name]) => !used.includes(name));
    return free.map(([name, column]) => ({ name, score: likelihood(role, name, column, table.rows) }));
  });
  const likely = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return { role, likely: [...new Set(likely.map(({ name }) => name))].slice(0, 6), answers };
}
