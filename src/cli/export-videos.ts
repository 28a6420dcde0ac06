import { checkVideoSize, type VideoChoice, videoSizeOf } from "../export/videos";
import { isUrl, rawUrl } from "../formats/download";
import { quote, Refusal } from "../formats/refusal";
import { keyOf } from "../run/episodes";
import type { Run } from "../run/run";
import { describeVideoSize } from "../run/videos";
import { witnessFootageOf } from "../videos/footage";
import { fitFrom } from "../videos/witnesses";
import type { Call } from "./call";
import { print } from "./terminal";

function episodesNamed(names: string[], runs: Run[]): VideoChoice["episodes"] {
  const [word] = names;
  if (names.length === 1 && (word === "all" || word === "failures")) return word;
  const keys = runs.flatMap(({ episodes }) => episodes.id.map((_, e) => keyOf(episodes, e)));
  return names.flatMap((name) => {
    const named = keys.filter(({ task, episode }) => name === `${task}/${episode}` || name === episode);
    if (named.length > 0) return named;
    const remedy = `Give --videos all, failures, or TASK/EPISODE such as ${quote(`${keys[0].task}/${keys[0].episode}`)}.`;
    throw new Refusal({ message: `There is no episode ${quote(name)}.`, remedy });
  });
}

/** What --videos asks for, if it is given. Their size is said before any is read. */
export async function chosenVideos(runs: Run[], { flags, paths: [path] }: Call): Promise<VideoChoice | undefined> {
  const names = flags.filter(([flag]) => flag === "videos").map(([, value]) => value);
  if (names.length === 0) return undefined;
  const choice = { episodes: episodesNamed(names, runs), home: runs.length === 1 && isUrl(path) ? rawUrl(path) : null };
  const size = await videoSizeOf(runs, choice);
  checkVideoSize(size);
  print(`With ${describeVideoSize(size)}`);
  if (runs.length > 1) return choice;
  const fit = await fitFrom(await witnessFootageOf(runs[0]), choice.home, runs[0].manifest.timeUnit);
  return { ...choice, alignment: fit?.proposals.length === 0 ? fit.alignment : undefined };
}
