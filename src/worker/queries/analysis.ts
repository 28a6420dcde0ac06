export { buildReport as report } from "../../report/report";
export {
  filterOptions,
  operating,
  ranking,
  rankings,
  taskCurves,
  taskPeaks,
  thresholdStops,
} from "../../report/results";
export { buildSummary as summary } from "../../report/summary";
