import type { SourceFile } from "../formats/source-file";
import type { Episodes, OnsetEdit } from "./episodes";
import type { Exclusion } from "./exclusions";
import type { Manifest, MonitorDefinition } from "./manifest";
import type { Notice } from "./notice";
import type { Reading } from "./reading";
import type { SensorLog } from "./sensor-log";
import type { Series } from "./series";
import type { ThresholdFile } from "./threshold-file";
import type { Videos } from "./videos";

/** The built-in monitor's name, which no logged one may take. */
export const TIMER = "timer";

export interface Monitor {
  name: string;
  /** With `column`, `direction` and `threshold` filled in. */
  definition: MonitorDefinition & { column: string; direction: "higher" | "lower"; threshold: string | null };
  /** After direction and transform, so higher always means "will fail". */
  score: Series;
  /** The column as logged, sample for sample with `score`. */
  logged: Float64Array;
  /** The monitor's own threshold, sample for sample with `score` and negated with it. */
  threshold: Float64Array | null;
  /** From a threshold.json or the protocol. It fits this monitor, and covers every test task. */
  saved?: ThresholdFile;
}

export interface Run {
  name: string;
  /** run.json, with the mapping and monitors that it lacks taken from the protocol. */
  manifest: Manifest;
  /** The same for the run.json among the files. It differs from `manifest` while a mapping edit is unsaved. */
  savedManifest: Manifest;
  /** The parsed protocol.json, unchecked but for its mapping and monitors; null if there is none. */
  protocol: unknown;
  episodes: Episodes;
  /** The column that a study slices by, with each episode's value: "" for a blank. Null if the logs lack it. */
  slices?: { column: string; values: string[] } | null;
  /** The timer is not among them. */
  monitors: Monitor[];
  sensors: SensorLog | null;
  /** No figure depends on them, and they are not among `files`. */
  videos?: Videos;
  onsetEdits: OnsetEdit[];
  /** Episodes that were declared lost or spoiled. Those with a log are among `episodes`, as `EXCLUDED`. */
  exclusions: Exclusion[];
  /** Files of edits that are not in force, to compare with. */
  otherEdits?: SourceFile[];
  /** The files that were read, run.json and protocol.json included, by their paths inside the run. */
  files: SourceFile[];
  /** Data files that are in the folder but not in the manifest's `files`. */
  leftOut: string[];
  notices: Notice[];
  reading: Reading;
}

export const savedThresholdsOf = ({ monitors }: Run): ThresholdFile[] => monitors.flatMap(({ saved }) => saved ?? []);
