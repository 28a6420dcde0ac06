import { sum, unique } from "../basics/arrays";
import { chunkBytesFor } from "../formats/content";
import { Refusal } from "../formats/refusal";
import type { Folder } from "../load/files/folder";
import type { Where } from "../load/files/parts";
import type { ReadingOptions } from "../load/files/read-all";
import type { LoadRequest } from "../load/interpret";
import { loadRun, RunLoader } from "../load/load";
import { isExclusionsFile } from "../run/exclusions";
import type { Refused } from "../run/reading";
import { refusedOf } from "../run/refused";
import type { Run } from "../run/run";
import { STUDY_FORMAT } from "../run/study-file";
import { filesOfRun, isLog, isShareable, sharedWith, videosNear } from "./folder";
import { absentRun, runsOf } from "./plan";
import type { PlannedRun } from "./study";

/** Runs that are read at once: enough to keep the helpers busy while this thread audits one. */
export const SIDE_BY_SIDE = 4;

/** Many runs keep the cores busy as they are. A usual run's file then goes whole, which saves cutting and joining it. */
const STUDY_CHUNKS = { chunks: 16, most: 2 ** 23 };

export type Opened = Run | Refused;

export const isOpen = (opened: Opened): opened is Run => "episodes" in opened;

/** Opens the run at a path of study.json, as it stands. */
export type Trial = (path: string) => Promise<Opened>;

export async function attempt(load: () => Promise<Run>): Promise<Opened> {
  try {
    return await load();
  } catch (error) {
    const refused = refusedOf(error);
    if (refused) return refused;
    throw error;
  }
}

/** Reads the runs of one folder on one pool. No file is parsed twice, whatever the labels and answers. */
export class RunReader {
  readonly paths: string[];
  private readonly options: ReadingOptions;
  private readonly blobs: Map<string, Blob>;
  private readonly shareable: string[];
  private readonly videosNear: ReturnType<typeof videosNear>;
  private readonly loaders = new Map<string, Promise<RunLoader>>();
  /** By run: its latest request, and what came of it. */
  private readonly latest = new Map<string, { request: string; opened: Promise<Opened> }>();

  constructor(
    readonly folder: Folder,
    options: Omit<ReadingOptions, "onProgress">,
  ) {
    const bytes = sum(folder.files, ({ path, blob }) => (isLog(path) ? blob.size : 0));
    this.options = { chunkBytes: chunkBytesFor(bytes, STUDY_CHUNKS), ...options };
    this.blobs = new Map(folder.files.map(({ path, blob }) => [path, blob]));
    this.paths = [...this.blobs.keys()];
    this.shareable = this.paths.filter(isShareable);
    this.videosNear = videosNear(folder.files);
  }

  private loaderOf(planned: PlannedRun): Promise<RunLoader> {
    if (planned.files.length === 0) throw new Refusal(absentRun(planned.path).problems);
    const key = planned.files.join("\n");
    const loader =
      this.loaders.get(key) ??
      filesOfRun(planned, this.blobs, this.shareable).then(
        (files) => new RunLoader(files, this.options, this.videosNear(planned)),
      );
    this.loaders.set(key, loader);
    return loader;
  }

  open(
    planned: PlannedRun,
    { manifest, by, published = false, cited, study: place = "unplaced" }: LoadRequest = {},
  ): Promise<Opened> {
    const { path, files, where } = planned;
    // Only exclusions make a run depend on its labels.
    const study = this.shareable.some(isExclusionsFile) ? place : undefined;
    const [key, request] = [
      JSON.stringify([files, files.length > 0 || path, where]),
      JSON.stringify([manifest, by, published, study, cited]),
    ];
    const earlier = this.latest.get(key);
    if (earlier?.request === request) return earlier.opened;
    const opened = attempt(async () =>
      (await this.loaderOf(planned)).load({ manifest, by, published, where, study, cited }),
    );
    this.latest.set(key, { request, opened });
    return opened;
  }

  runAt(path: string): PlannedRun {
    return runsOf({ format: STUDY_FORMAT, runs: [path || "."] }, this.paths)[0];
  }

  readonly trial: Trial = (path) => this.open(this.runAt(path));

  /** The runs at these paths as one, with their paths kept, since those may tell their episodes apart. */
  together(paths: string[]): Promise<Opened> {
    const runs = runsOf({ format: STUDY_FORMAT, runs: paths }, this.paths);
    const files = unique(runs.flatMap((run) => [...run.files, ...sharedWith(run, this.shareable)]));
    return attempt(() =>
      loadRun(
        files.map((path) => ({ path, blob: this.blobs.get(path) as Blob })),
        { ...this.options, study: "unplaced" },
      ),
    );
  }

  /** Null for a run that cannot be read, which is then refused by name. */
  async parts(planned: PlannedRun, columns: string[]): Promise<Where[] | null> {
    try {
      return await (await this.loaderOf(planned)).parts(columns);
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }
}
