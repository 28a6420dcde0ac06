import type { Settings } from "../metrics/settings";
import { type EpisodeTrace, episodeTrace } from "../report/episode-trace";
import { type EpisodeKey, keyOf } from "../run/episodes";
import type { Run } from "../run/run";
import type { Disagreement } from "./comparison-types";
import { settingsForRun } from "./settings";
import type { Study } from "./study";
import type { Source } from "./table-types";

/** One episode as each of two monitors saw it. */
export function pairedTraces(
  { runs }: Study,
  settings: Settings,
  { sources, episode, names }: { sources: [Source, Source]; episode: Disagreement; names: string[] },
): { name: string; key: EpisodeKey; trace: EpisodeTrace; lower: boolean }[] {
  return sources.map(({ run: id, monitor }, side) => {
    const run = runs.get(id) as Run;
    return {
      name: names[side],
      key: keyOf(run.episodes, episode.indices[side]),
      trace: episodeTrace(run, settingsForRun(run, settings) as Settings, { monitor, episode: episode.indices[side] }),
      lower: run.monitors.some(({ name, definition }) => name === monitor && definition.direction === "lower"),
    };
  });
}
