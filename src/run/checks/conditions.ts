import { asText, type Text } from "../../formats/column";
import { quote } from "../../formats/refusal";
import { eachOverlap, NONE, type Spans } from "../../formats/spans";
import type { Roster } from "../assembly/roster";
import { type Episodes, TEST } from "../episodes";
import type { Manifest } from "../manifest";
import type { Notice } from "../notice";
import { answer } from "../refused";
import { byText } from "../words";

const MOST_LEVELS = 12;
const MOST_OFFERED = 3;
/** How far apart two levels' failure rates must be, within tasks. */
const SHARP = 0.2;

export interface Condition {
  name: string;
  levels: number;
  /** By episode. */
  level: Int32Array;
}

/** Null unless every episode has exactly one value. */
function conditionOf(name: string, text: Text, episodeOf: Spans, episodes: number): Condition | null {
  const level = new Int32Array(episodes).fill(NONE);
  let mixed = text.values.includes(NONE);
  eachOverlap(episodeOf, text, (e, code) => {
    mixed ||= level[e] !== NONE && level[e] !== code;
    level[e] = code;
  });
  return mixed || level.includes(NONE) ? null : { name, levels: text.words.length, level };
}

function conditionsOf({ episodeOf, identities }: Roster): Condition[] {
  return [...episodeOf].flatMap(([{ table, roles, takenFor }, episodes]) => {
    const { stream: _, ...others } = roles;
    const used = Object.values(others).flat();
    return [...table.columns].flatMap(([name, column]) => {
      const text = used.includes(name) || takenFor.has(name) ? null : asText(column, table.rows, MOST_LEVELS);
      const fits = text && text.words.length > 1 && text.words.length <= MOST_LEVELS;
      return (fits && conditionOf(name, text, episodes, identities.count)) || [];
    });
  });
}

/**
 * How strongly failure depends on the condition within strata: a Mantel-Haenszel chi-square over what chance gives
 * about once in a thousand. 0 unless rates differ sharply, and 0 for a column that only restates the outcome.
 */
export function dependence(
  { level, levels }: Condition,
  strata: Int32Array,
  failed: Uint8Array,
  members: number[],
): number {
  const cells = new Map<number, { all: number[]; failures: number[] }>();
  for (const e of members) {
    const cell = cells.get(strata[e]) ?? { all: new Array(levels).fill(0), failures: new Array(levels).fill(0) };
    cells.set(strata[e], cell);
    cell.all[level[e]]++;
    cell.failures[level[e]] += failed[e];
  }
  const sums = Array.from({ length: levels }, () => ({ all: 0, failures: 0, excess: 0, variance: 0 }));
  const total = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);
  for (const cell of cells.values()) {
    const size = total(cell.all);
    const rate = total(cell.failures) / size;
    for (const [i, sum] of sums.entries()) {
      sum.all += cell.all[i];
      sum.failures += cell.failures[i];
      sum.excess += cell.failures[i] - cell.all[i] * rate;
      sum.variance += size > 1 ? (cell.all[i] * rate * (1 - rate) * (size - cell.all[i])) / (size - 1) : 0;
    }
  }
  const seen = sums.filter(({ variance }) => variance > 0);
  const mixed = total(
    seen.filter(({ all, failures }) => failures > 0 && failures < all).map(({ failures }) => failures),
  );
  const shifts = seen.filter(({ all }) => all * 30 >= members.length).map(({ excess, all }) => excess / all);
  if (mixed * 2 <= total(sums.map(({ failures }) => failures)) || Math.max(...shifts) - Math.min(...shifts) < SHARP)
    return 0;
  const freedom = seen.length - 1;
  const chiSquare = (total(seen.map(({ excess, variance }) => excess ** 2 / variance)) * freedom) / seen.length;
  return chiSquare / (freedom + 4 * Math.sqrt(2 * freedom) + 4);
}

/** A monitor that merely tells conditions apart ranks well in a task that mixes an easy and a hard one. */
export function mixedConditions(roster: Roster, { task, failed, split }: Episodes, manifest: Manifest): Notice[] {
  const taskColumns = [
    manifest.columns?.task ?? [...roster.episodeOf.keys()].flatMap(({ roles }) => roles.task).slice(0, 1),
  ].flat();
  const members = [...split.keys()].filter((e) => split[e] === TEST);
  const conditions = conditionsOf(roster).sort((a, b) => byText(a.name, b.name));
  const found: string[] = [];
  let strata = task;
  while (found.length < MOST_OFFERED) {
    // Rounded, so that columns that say the same tie whatever the order of their levels.
    const strengths = conditions.map(
      (condition) => Math.round(dependence(condition, strata, failed, members) * 1e6) / 1e6,
    );
    const strongest = Math.max(1, ...strengths);
    const best = conditions[strengths.indexOf(strongest)];
    if (!best) break;
    found.push(best.name);
    strata = strata.map((stratum, e) => stratum * MOST_LEVELS + best.level[e]);
  }
  if (found.length === 0) return [];
  const names = found.map(quote).join(" and ");
  const fromFiles = taskColumns.length === 0 && roster.has("task");
  const change = {
    columns: { task: [...(fromFiles ? ["file"] : taskColumns), ...found] },
    ...(fromFiles && { derive: [{ from: "$file", pattern: "{file}" }] }),
  };
  return [
    {
      code: "mixed-conditions",
      level: "warning",
      message: `Within a task, failure rates differ sharply along ${names}. A monitor that only tells those conditions apart will rank well.`,
      offer: answer(`Rank within ${names}`, manifest, change),
    },
  ];
}
