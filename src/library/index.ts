// The whole of the library's surface. Whatever else the package holds may change with any release.
export type { Problem } from "../formats/refusal";
export type { SourceFile } from "../formats/source-file";
export type { Settings } from "../metrics/settings";
export type { MonitorReport, Report } from "../report/report-types";
export type { ThresholdFile } from "../run/threshold-file";
export type { MethodComparison } from "../study/comparison-types";
export type { StudyTable } from "../study/table-types";
export { flat, type Result, rows } from "./forms";
export type { Mapping, SettingOptions } from "./options";
export { type ExportOptions, exportAs, type FigureOptions, figures } from "./publish";
export { type Answer, type Question, RefusedInput } from "./refused-input";
export { calibrate, type OpenRun, openRun, report } from "./runs";
export type { Columns, Episodes, Source } from "./source";
export { type CompareOptions, compare, type StudyOptions, table } from "./studies";
