import { DEFAULT_SETTINGS, type Settings } from "../metrics/settings";
import type * as queries from "./queries";
import type * as studyQueries from "./queries/study";

export type StudyQueryName = keyof typeof studyQueries;
type Queries = typeof queries & typeof studyQueries;
export type QueryName = keyof Queries;
export type QueryArgument<Name extends QueryName> = Parameters<Queries[Name]>[2 & keyof Parameters<Queries[Name]>];
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;
export type QuerySettings<Name extends QueryName> = Pick<Settings, (typeof USES)[Name][number]>;

const ALL = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];
const FILTERS = ["tasks", "streams"] as const;
const RANKING = [...FILTERS, "window", "weighting"] as const;
const CALIBRATION = [...FILTERS, "rule", "scope", "holdOut"] as const;
const ALARMS = [...CALIBRATION, "alpha", "thresholds"] as const;
const ONSETS = ["onsets", "onsetEdits"] as const;
const LEADS = [...ALARMS, ...ONSETS] as const;

/** These are asked of a study. */
const STUDY_USES = {
  studyStatus: ALL,
  studyTable: ALL,
  twoMethods: ALL,
  disagreements: ALL,
  pairedTraces: ALL,
  cellOf: ["window", "weighting"],
  studyFigures: ALL,
  studyVideoSize: [],
  studyVerification: [],
  studyText: ALL,
  studyNames: [],
  studyAsExported: ALL,
  exportStudyPage: ALL,
  exportStudyBundle: ALL,
  exportStudySite: ALL,
} as const satisfies Record<StudyQueryName, readonly (keyof Settings)[]>;

export const isOfStudy = (name: QueryName): name is StudyQueryName => Object.hasOwn(STUDY_USES, name);

/**
 * The settings that each query receives. The page asks again only when one of them changes. A query that reads
 * one more does not compile: see `QUERIES` in api.ts.
 */
const USES = {
  ...STUDY_USES,
  overview: [...FILTERS, ...ONSETS, "window", "holdOut"],
  ranking: RANKING,
  otherWindows: RANKING,
  grounds: [],
  rankings: RANKING,
  meanCurves: RANKING,
  alarmsOfMonitors: LEADS,
  taskTimes: LEADS,
  taskCurves: RANKING,
  taskPeaks: [...FILTERS, "window"],
  operating: [...LEADS, "window"],
  thresholdStops: FILTERS,

  lengths: [...FILTERS, "weighting"],
  timerAlarms: [...FILTERS, "holdOut", "alpha", "thresholds"],
  atHorizon: [...FILTERS, "weighting"],
  horizonCurves: [...FILTERS, "weighting"],
  ladders: RANKING,
  windowTable: [...FILTERS, "weighting"],
  conclusion: ALL,

  thresholdCurves: [...FILTERS, "holdOut"],
  targetTable: [...CALIBRATION, ...ONSETS],
  achievedRates: CALIBRATION,
  groupRates: ALARMS,
  runningRates: ALARMS,
  thresholdFile: ALARMS,
  taskTraces: [...FILTERS, "window"],
  taskThreshold: ALARMS,
  catchCurves: ALARMS,
  usualSweeps: CALIBRATION,
  leadCurves: LEADS,
  failureLeads: LEADS,
  leadTradeoffs: [...FILTERS, ...ONSETS, "holdOut"],

  tally: [],
  episodeTable: [],
  episodeList: [...LEADS, "window"],
  episodeTrace: [...LEADS, "window"],
  successSpread: FILTERS,

  sensorTraces: ["onsets"],
  episodeOnset: ONSETS,
  onsetReview: [...FILTERS, ...ONSETS],
  onsetEditsTable: ONSETS,
  otherReviews: [],
  onsetAgreement: [...FILTERS, "onsetEdits"],
  episodeFootage: [],
  witnessFootage: [],
  videoSize: [],
  decisionRecord: ["onsets"],
  storedDecisions: [],
  editedEnds: ["onsetEdits"],

  protocolStatus: ALL,
  verification: [],
  lockedMapping: [],
  pilotOf: [],
  exclusionsText: [],
  report: ALL,
  figures: ALL,
  methods: ALL,
  names: [],
  asExported: ALL,
  exportTable: ALL,
  exportPage: ALL,
  exportBundle: ALL,
  exportSite: ALL,
} as const satisfies Record<QueryName, readonly (keyof Settings)[]>;

export function settingsFor<Name extends QueryName>(name: Name, settings: QuerySettings<Name>): QuerySettings<Name> {
  return Object.fromEntries(USES[name].map((key) => [key, (settings as Settings)[key]])) as QuerySettings<Name>;
}
