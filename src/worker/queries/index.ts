import type { Run } from "../../run/run";
import { type TaskTally, tallyEpisodes } from "../../run/tally";

export { protocolStatus } from "../../protocol/status";
export { groupRates, runningRates } from "../../report/alarm-curves/groups";
export { failureLeads, leadCurves } from "../../report/alarm-curves/leads";
export { achievedRates, targetTable } from "../../report/alarm-curves/targets";
export { leadTradeoffs, thresholdCurves } from "../../report/alarm-curves/thresholds";
export { catchCurves, usualSweeps } from "../../report/alarm-curves/timing";
export { thresholdFile } from "../../report/calibrate";
export { episodeList, episodeTable } from "../../report/episode-list";
export { episodeTrace, successSpread } from "../../report/episode-trace";
export { meanCurves } from "../../report/mean-curves";
export { otherWindows } from "../../report/other-windows";
export { buildReport as report } from "../../report/report";
export {
  alarmsOfMonitors,
  operating,
  ranking,
  rankings,
  taskCurves,
  taskPeaks,
  taskTimes,
  thresholdStops,
} from "../../report/results";
export { buildOverview as overview } from "../../report/summary";
export { taskThreshold, taskTraces } from "../../report/task-traces";
export { conclusion } from "../../report/trap/conclusion";
export { lengths, timerAlarms } from "../../report/trap/lengths";
export { atHorizon, horizonCurves, ladders, windowTable } from "../../report/trap/windows";
export { grounds } from "../../verify/grounds";
export * from "./decisions";
export * from "./figures";
export * from "./onsets";
export * from "./protocol";
export * from "./publishing";
export * from "./videos";

export const tally = ({ episodes }: Run): TaskTally[] => tallyEpisodes(episodes);
