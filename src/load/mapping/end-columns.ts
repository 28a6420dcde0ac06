import type { Manifest } from "../../run/manifest";
import { flagCourse, isEpisodeFlag, isPerStep, YES_OR_NO } from "./flags";
import { isGuessed, type KeyedTable, withdrawn } from "./mapped-table";
import type { Timeline } from "./timeline";

/** A flag that is true throughout labels episodes, not steps. Of several with a prefix, the episode's own comes last. */
function withOwnDone(timeline: Timeline, manifest: Manifest): KeyedTable {
  const { log, stop } = timeline;
  const { done } = log.roles;
  if (log.holds === "episodes") return withdrawn(log, "done", done, "given once per episode");
  if (!isGuessed(manifest, "done")) return log;
  const courses = done.map((name) => ({ name, course: flagCourse(timeline, name, YES_OR_NO) }));
  const labels = courses.filter(({ course }) => !isPerStep(course)).map(({ name }) => name);
  const perStep = courses
    .filter(({ name }) => !labels.includes(name))
    .map(({ name, course }) => ({ name, atEnd: course.firstTrue.filter((place, e) => place === stop[e] - 1).length }))
    .sort((a, b) => b.atEnd - a.atEnd)
    .map(({ name }) => name);
  const own = perStep.some(isEpisodeFlag) ? perStep.filter(isEpisodeFlag) : perStep.slice(0, 1);
  const others = perStep.filter((name) => !own.includes(name));
  const unlabelled = withdrawn(log, "done", labels, "the same throughout an episode");
  return withdrawn(unlabelled, "done", others, `${own[0]} ends the episode`);
}

/** Settles which columns tell ends and onsets. Beside samples a guessed duration is none: its unit is unknown. */
export function withEndColumns(timelines: Timeline[], manifest: Manifest): Timeline[] {
  const bySamples = isGuessed(manifest, "duration") && timelines.some(({ log }) => log.holds === "samples");
  return timelines.map((timeline) => {
    const { duration, onset } = timeline.log.roles;
    const done = withOwnDone(timeline, manifest);
    const ended = bySamples
      ? withdrawn(done, "duration", duration, "the last sample is the end")
      : withdrawn(done, "duration", duration.slice(1), `${duration[0]} is the duration`);
    return { ...timeline, log: withdrawn(ended, "onset", onset.slice(1), `${onset[0]} is the onset`) };
  });
}
