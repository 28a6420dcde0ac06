import { expect } from "vitest";
import { loadRun } from "../../load/load";
import { keyOf } from "../episodes";
import { refusedOf } from "../refused";

/** From { path: text, bytes or JSON }. */
export const filesOf = (contents) =>
  Object.entries(contents).map(([path, content]) => ({
    path,
    blob: new Blob([typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content)]),
  }));

export const load = (contents, manifest?, options = {}) =>
  loadRun(filesOf(manifest ? { ...contents, "run.json": { format: 1, ...manifest } } : contents), options);

/** The refusal as plain data, with its whole text. */
export async function refusal(contents, manifest?, options = {}) {
  const error = await load(contents, manifest, options).then(
    () => expect.fail("The run was not refused."),
    (thrown) => thrown,
  );
  const refused = refusedOf(error);
  if (!refused) throw error;
  return { ...refused, text: error.message };
}

/** A table from rows that are parted by " | ". */
export const csv = (rows) => `${rows.split(" | ").join("\n")}\n`;
export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const samplesOf = ({ start, stop, time, value }, e) =>
  Array.from(time.subarray(start[e], stop[e]), (t, i) => [t, value[start[e] + i]]);

/** Each episode as plain data, with every monitor's [time, score] pairs. */
export const plainEpisodes = ({ episodes, monitors }) =>
  episodes.id.map((_, e) => ({
    ...keyOf(episodes, e),
    failed: episodes.failed[e] === 1,
    end: episodes.end[e],
    onset: episodes.statedOnset[e],
    scores: Object.fromEntries(monitors.map(({ name, score }) => [name, samplesOf(score, e)])),
  }));

export const endsOf = (run) => [...run.episodes.end];
export const namesOf = (run) => run.monitors.map(({ name }) => name);
export const codesOf = (run) => run.notices.map(({ code }) => code);
