import { type VideoChoice, videoSizeOf } from "../../export/videos";
import { type EpisodeKey, indexOf } from "../../run/episodes";
import type { Run } from "../../run/run";
import type { VideoSize } from "../../run/videos";
import { type Footage, footageOf } from "../../videos/footage";

export { witnessFootageOf as witnessFootage } from "../../videos/footage";

export const episodeFootage = (run: Run, _: unknown, key: EpisodeKey): Promise<Footage> =>
  footageOf(run, indexOf(run.episodes, key));

export const videoSize = (run: Run, _: unknown, choice: VideoChoice): Promise<VideoSize> => videoSizeOf([run], choice);
