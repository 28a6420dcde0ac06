import { checkVideoSize, type VideoChoice, videoSizeOf } from "../export/videos";
import { isUrl, rawUrl } from "../formats/download";
import { quote, Refusal } from "../formats/refusal";
import { episodesCalled, exampleName, keyOf } from "../run/episodes";
import type { Run } from "../run/run";
import { describeVideoSize } from "../run/videos";
import { witnessFootageOf } from "../videos/footage";
import { fitFrom } from "../videos/witnesses";

export interface VideoRequest {
  /** "all", "failures", or episodes as TASK/EPISODE. */
  videos: string[];
  /** The path or address that the run came from. */
  from: string;
  /** Gets their count and size in words, before any is read. */
  onVideos?(size: string): void;
}

function episodesNamed(names: string[], runs: Run[]): VideoChoice["episodes"] {
  const [word] = names;
  if (names.length === 1 && (word === "all" || word === "failures")) return word;
  return names.flatMap((name) => {
    const named = runs.flatMap(({ episodes }) => episodesCalled(episodes, name).map((e) => keyOf(episodes, e)));
    if (named.length > 0) return named;
    const remedy = `Ask for the videos of all, failures, or TASK/EPISODE such as ${quote(exampleName(runs[0].episodes))}.`;
    throw new Refusal({ message: `There is no episode ${quote(name)}.`, remedy });
  });
}

export async function chosenVideos(runs: Run[], request: VideoRequest): Promise<VideoChoice | undefined> {
  const { videos: names, from: path, onVideos } = request;
  if (names.length === 0) return undefined;
  const choice = { episodes: episodesNamed(names, runs), home: runs.length === 1 && isUrl(path) ? rawUrl(path) : null };
  const size = await videoSizeOf(runs, choice);
  checkVideoSize(size);
  onVideos?.(describeVideoSize(size));
  if (runs.length > 1) return choice;
  const fit = await fitFrom(await witnessFootageOf(runs[0]), choice.home, runs[0].manifest.timeUnit);
  return { ...choice, alignment: fit?.proposals.length === 0 ? fit.alignment : undefined };
}
