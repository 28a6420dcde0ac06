import { groupBy, indicesWhere, thin, unique } from "../basics/arrays";
import { isGzip } from "../formats/content";
import { isUrl } from "../formats/download";
import { LazyBlob } from "../formats/lazy-blob";
import { handedOver } from "../formats/video-files";
import { type EpisodeKey, keyOf } from "../run/episodes";
import type { Run } from "../run/run";
import type { Clip } from "../run/videos";
import { type Samples, usualGap } from "./alignment";

/** With its file, if that is among the run's. */
export type Take = Clip & { blob: Blob | null };

/** All that the player knows of an episode. It holds no score, and nothing that follows from one. */
export interface Footage {
  key: EpisodeKey;
  samples: Samples;
  takes: Take[];
}

/** Those of the monitor that has the most. One that logs only its alarm is left out, since its times give that away. */
function samplesOf({ monitors, episodes }: Run, e: number): Samples {
  const [fullest] = monitors
    .filter(({ definition }) => !definition.alarmTime)
    .map(({ score: { time, start, stop } }) => time.subarray(start[e], stop[e]))
    .sort((a, b) => b.length - a.length);
  const [times, end] = [fullest?.slice() ?? new Float64Array(), episodes.end[e]];
  return { times, end, gap: usualGap(times, Number.isInteger(end) ? 1 : Number.EPSILON * end) };
}

/** A zip's entry cannot leave this thread as it is. One that is deflated has to be unpacked. */
async function unpacked(blob: Blob | undefined): Promise<Blob | null> {
  if (!(blob instanceof LazyBlob)) return handedOver(blob ?? null);
  const stored = await blob.stored();
  const isDeflated = isGzip(new Uint8Array(await stored.slice(0, 2).arrayBuffer()));
  return isDeflated ? new Blob([await blob.arrayBuffer()]) : stored;
}

export async function footageOf(run: Run, e: number, cameras = Number.POSITIVE_INFINITY): Promise<Footage> {
  const clips = run.videos?.clips[e].slice(0, cameras) ?? [];
  const takes = clips.map(async (clip) => ({ ...clip, blob: await unpacked(run.videos?.files.get(clip.path)) }));
  return { key: keyOf(run.episodes, e), samples: samplesOf(run, e), takes: await Promise.all(takes) };
}

const WITNESSES = 8;

function witnessesOf({ videos, episodes }: Run): number[] {
  if (!videos) return [];
  const isThere = ({ path }: Clip): boolean => videos.files.size === 0 || videos.files.has(path) || isUrl(path);
  const filmed = indicesWhere(episodes.count, (e) => videos.clips[e].slice(0, 1).some(isThere));
  const byLength = [...groupBy(filmed, (e) => episodes.end[e])].sort(([a], [b]) => a - b).map(([, [first]]) => first);
  return unique([...thin(byLength, WITNESSES), ...thin(filmed, WITNESSES)]).slice(0, WITNESSES);
}

/** The first camera of a few episodes, of as many lengths as there are. They show the alignment. */
export const witnessFootageOf = (run: Run): Promise<Footage[]> =>
  Promise.all(witnessesOf(run).map((e) => footageOf(run, e, 1)));
