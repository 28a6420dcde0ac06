import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { createCache } from "../metrics/cache";
import type { Settings } from "../metrics/settings";
import { matchEdits } from "../onsets/edits";
import type { Onsets } from "../onsets/onsets";
import { resolveOnsets } from "../onsets/resolve";
import { settingsOf } from "../protocol/settings-of";
import { keyText, type OnsetEdit } from "../run/episodes";
import type { Run } from "../run/run";
import type { Series } from "../run/series";

export type Limits = Pick<Settings, "onsets">;

/** Hashes of what was logged in one episode. Ids and lengths repeat from run to run; these do not. */
export interface EpisodeContent {
  /** Of its end and its stated onset. */
  facts: string;
  sensors: Record<string, string>;
  scores: Record<string, string>;
}

/** Enough to tell episodes apart, and a run may have hundreds. */
const HASHED_COLUMNS = 6;

export const shortHash = (bytes: Uint8Array): string => bytesToHex(sha256(bytes)).slice(0, 12);

/** NaN has many bit patterns, so it is replaced first. */
const hashOf = (values: Iterable<number>): string =>
  shortHash(new Uint8Array(Float64Array.from(values, (value) => (Number.isNaN(value) ? -1 : value)).buffer));

function hashesOf(columns: [name: string, series: Series][], e: number): Record<string, string> {
  const logged = columns.filter(([, { start, stop }]) => stop[e] > start[e]).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(
    logged
      .slice(0, HASHED_COLUMNS)
      .map(([name, { start, stop, value }]) => [name, hashOf(value.subarray(start[e], stop[e]))]),
  );
}

export function contentOf({ episodes, sensors, monitors }: Run, e: number): EpisodeContent {
  return {
    facts: hashOf([episodes.end[e], episodes.statedOnset[e]]),
    sensors: hashesOf(Object.entries(sensors?.channels ?? {}), e),
    scores: hashesOf(
      monitors.map(({ definition, score, logged }) => [definition.column, { ...score, value: logged }]),
      e,
    ),
  };
}

/**
 * Sensors decide where both have them, so an episode that was scored anew is still itself. Otherwise the scores that
 * both have must agree. With nothing in common, they are the same only if neither has any readings.
 */
export function isSameEpisode(a: EpisodeContent, b: EpisodeContent): boolean {
  if (a.facts !== b.facts) return false;
  for (const kind of ["sensors", "scores"] as const) {
    const shared = Object.keys(a[kind]).filter((name) => Object.hasOwn(b[kind], name));
    if (shared.length > 0) return shared.every((name) => a[kind][name] === b[kind][name]);
  }
  return [a.sensors, a.scores, b.sensors, b.scores].every((hashes) => Object.keys(hashes).length === 0);
}

/** The index of each failure that an edit names, by `keyText`. */
export function failuresOf({ episodes }: Run, edits: OnsetEdit[]): Map<string, number> {
  return new Map([...matchEdits(episodes, edits).byEpisode].map(([e, edit]) => [keyText(edit), e]));
}

const unedited = createCache<Onsets>(2);

export function uneditedOnsets(run: Run, { onsets: limits }: Limits): Onsets {
  const { episodes, sensors, manifest } = run;
  return unedited(run, JSON.stringify(limits), () =>
    resolveOnsets({ episodes, sensors, timeUnit: manifest.timeUnit, limits, edits: [] }),
  );
}

/**
 * The edits as they are to be saved. A run reopens under its own limits, so an onset that was accepted under others
 * is saved as edited. It would otherwise come back at another time, and unreviewed.
 */
export function portableEdits(run: Run, limits: Limits, edits: OnsetEdit[]): OnsetEdit[] {
  const failures = failuresOf(run, edits);
  return edits.map((edit) => {
    const e = failures.get(keyText(edit));
    if (e === undefined || edit.review !== "accepted") return edit;
    const holdsUnder = (under: Limits): boolean =>
      Object.is(edit.onset ?? Number.NaN, uneditedOnsets(run, under).time[e]);
    return holdsUnder(limits) && !holdsUnder(settingsOf(run)) ? { ...edit, review: "edited" } : edit;
  });
}
