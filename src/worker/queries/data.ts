import type { Run } from "../../run/run";
import { type TaskTally, tallyEpisodes } from "../../run/tally";

export const tally = ({ episodes }: Run): TaskTally[] => tallyEpisodes(episodes);
