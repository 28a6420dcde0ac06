// The charts of one episode.

import { nameShortener } from "../../basics/short-names";
import { scoreChart, sensorCharts, timeDomain, timelineChart, withOnset } from "../../charts/descriptions/episode";
import { counted } from "../../formats/counts";
import { onsetsOf } from "../../metrics/lead";
import { onsetAt } from "../../onsets/review";
import { episodeTrace, successSpread } from "../../report/episode-trace";
import { describeOnset, withUnit } from "../../report/format";
import { sensorTraces } from "../../report/sensor-traces";
import { keyOf } from "../../run/episodes";
import { WHOLE_EPISODES } from "../wording";
import { cutoffNote, type Recipes, type Subject, thresholdNotes } from "./recipe";

const ID_LETTERS = 40;

function episodeIn({ run, settings, unit, short }: Subject, e: number) {
  const { episodes } = run;
  const { task, episode } = keyOf(episodes, e);
  const id = nameShortener(episodes.id, ID_LETTERS)(episode);
  const onset = onsetAt(onsetsOf(run, settings), e);
  const usesOnsets = !Number.isNaN(onset.time);
  return {
    task,
    onset,
    which: `episode ${id}, task ${short(task)}`,
    axis: { domain: [0, Math.max(episodes.end[e], onset.latest || 0) || 1] as [number, number], unit },
    told: usesOnsets ? [`Onset: ${describeOnset(onset, unit)}.`] : [],
    named: (...words: string[]) => ({
      name: [...words, id, short(task)],
      episodes: [[e]],
      window: WHOLE_EPISODES,
      usesOnsets,
    }),
  };
}

export const EPISODE: Recipes<"score" | "sensor" | "timeline"> = {
  score(subject, { monitor, episode }) {
    const { run, settings, unit, styleOf } = subject;
    const { task, which, named } = episodeIn(subject, episode);
    const trace = episodeTrace(run, settings, { monitor, episode });
    const spread = successSpread(run, settings, { monitor, task });
    const chart = scoreChart(
      { which, failed: run.episodes.failed[episode] === 1 },
      trace,
      { name: monitor, ...styleOf(monitor) },
      spread,
      { domain: timeDomain(trace, run.episodes.end[episode]), unit },
    );
    const band = `The band is of ${counted(spread.used, "test success")} of that task.`;
    const notes = [
      ...(spread.used > 0 ? [band] : []),
      ...(trace.cutoff < Infinity ? [cutoffNote(subject)] : []),
      ...thresholdNotes(subject, [monitor]),
    ];
    return [{ ...named("score", monitor), chart, monitors: [monitor], notes }];
  },

  sensor(subject, { episode, sensor }) {
    const { run, settings } = subject;
    const { which, onset, axis, told, named } = episodeIn(subject, episode);
    const sensed = sensorTraces(run, settings, episode);
    const own = sensed && sensorCharts(sensed, settings.onsets, axis)[sensor];
    if (!own?.series.some(({ x }) => x.length > 0)) return [];
    // In print no title stands over the chart, so its axis says what is measured.
    const chart = { ...withOnset(own, which, onset), y: { ...own.y, label: withUnit(own.title, "m") } };
    return [{ ...named(own.title), chart, monitors: [], notes: told }];
  },

  timeline(subject, { episode }) {
    const { which, onset, axis, told, named } = episodeIn(subject, episode);
    const chart = { ...timelineChart(onset, axis), title: `From start to end of ${which}` };
    return [{ ...named("timeline"), chart, monitors: [], notes: told }];
  },
};
