import type { Cohort, CohortTask } from "./cohort";
import { decimalProduct } from "./decimal";
import type { RankingWindow } from "./settings";

/** A point of the horizon curve is a window too, though not one that a report can be set to. */
export type AnyWindow = RankingWindow | `horizon:${number}`;

const kindOf = (name: AnyWindow): string => name.split(":")[0];

/** The episode whose end gives the task's cutoff. */
export function cutoffEpisode(task: CohortTask, name: AnyWindow): number | null {
  if (name === "shortest-success") return task.shortestSuccess;
  if (name === "shortest-episode") return task.shortest;
  return kindOf(name) === "fraction" ? task.longest : null;
}

/** Up to 1, x times the shortest success; from there evenly to the longest end, which it reaches at 2. */
function horizonCutoff(shortest: number, longest: number, x: number): number {
  if (x <= 1) return decimalProduct(x, shortest);
  // Rounding must not leave the cutoff a hair short of a sample, such as the last.
  return x >= 2 ? longest : Math.max(shortest, Number((shortest + (x - 1) * (longest - shortest)).toPrecision(13)));
}

/** Inclusive. Infinity for whole episodes; null under matched pairs, and where the task lacks the episode to set it. */
export function cutoffOf({ episodes: { end } }: Cohort, task: CohortTask, name: AnyWindow): number | null {
  const [kind, amount] = name.split(":");
  if (kind === "whole") return Infinity;
  if (kind === "time") return Number(amount);
  if (kind === "fraction") return decimalProduct(Number(amount), end[task.longest]);
  if (kind === "horizon") {
    const { shortestSuccess, longest } = task;
    return shortestSuccess === null ? null : horizonCutoff(end[shortestSuccess], end[longest], Number(amount));
  }
  const episode = cutoffEpisode(task, name);
  return episode === null ? null : end[episode];
}

/** How many successes end while the window is open and another episode of the task still runs. */
export function outlastedSuccesses(cohort: Cohort, task: CohortTask, name: AnyWindow): number {
  const { end } = cohort.episodes;
  const seenUpTo = Math.min(cutoffOf(cohort, task, name) ?? -Infinity, end[task.longest]);
  return task.successes.reduce((count, e) => count + Number(end[e] < seenUpTo), 0);
}

/** Where the horizon curve is computed. */
export const HORIZONS = Array.from({ length: 41 }, (_, i) => i / 20);
