import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import type { Addition } from "../study/additions";
import type { Link, Pair } from "./link";
import { labelOf, type Runs } from "./runs";
import { newOrigin, type OpenRun, type OpenStudy } from "./source";
import type { Store } from "./store";

const thresholds = () => import("./added-thresholds");

/** Sorts the files that the user chooses or drops: a run to open, thresholds or exclusions for the open one, or more logs for it. */
export class DroppedFiles {
  constructor(
    private readonly workspace: Store,
    private readonly runs: Runs,
  ) {}

  choose = (files: SourceFile[]): Promise<boolean> => this.sort(files, this.replace);

  /** Files that are dropped on a run or a study may be meant to join it, so the page asks. */
  drop = (files: SourceFile[]): Promise<boolean> =>
    this.sort(files, async () => {
      const { run, study, view, refusal } = this.workspace.state;
      if (!(run || study) || view === "start" || refusal) return this.replace(files);
      this.workspace.set({ offered: files });
      return false;
    });

  /** Opens the files in place of what is open. */
  replace = (files: SourceFile[]): Promise<boolean> =>
    this.runs.open(newOrigin(files, null), this.workspace.state.awaited);

  /** Opens the run again with these threshold.json files among its own. */
  addThresholds = async (added: SourceFile[]): Promise<boolean> => {
    const { state } = this.workspace;
    if (!state.run) return false;
    return this.reopen(state.run, await (await thresholds()).withThresholds(state.run, state, added));
  };

  /** Opens the files together with those that are open. */
  add = async (added: SourceFile[], as: Addition): Promise<boolean> => {
    const { set, state } = this.workspace;
    const { run, study, monitor } = state;
    const { source, heldAs } = (study ?? run) as OpenStudy | OpenRun;
    const { origin } = source;
    if (origin.watched && !this.runs.watchingOf(source).status.getState().isStopped) {
      throw new Refusal({
        message: "The run is still being watched, and these files would join only what it holds so far.",
        remedy: "Put them in its folder, or stop watching first.",
      });
    }
    const loading = { source, label: labelOf(added), progress: null };
    set({ loading });
    const joining = source.engine.call((api) => api.withFiles(origin.id, heldAs, added, as));
    await Promise.allSettled([joining]);
    if (this.workspace.state.loading !== loading) return false;
    set({ loading: null });
    const addedTo = { origin, monitor, monitors: run?.monitors ?? [], answers: study?.changes.answers ?? {} };
    return this.runs.open({ ...newOrigin(await joining, null), addedTo }, null);
  };

  /** Opens the run again from these files, at that place. A watched one goes on being watched. */
  reopen({ source, mapping }: OpenRun, { files, parts }: { files: SourceFile[]; parts: Pair[] }): Promise<boolean> {
    const { watched, url } = source.origin;
    const link: Link = { url: null, digest: null, mapping, versioned: true, parts };
    return this.runs.open({ ...newOrigin(files, watched ? url : null), watched }, link);
  }

  /** Thresholds or exclusions that come with no logs are meant for the open run. */
  private async sort(files: SourceFile[], otherwise: (files: SourceFile[]) => Promise<boolean>): Promise<boolean> {
    const { state } = this.workspace;
    // Names go first, so that other files open with no wait.
    const areNamed = (pattern: RegExp): boolean => files.length > 0 && files.every(({ path }) => pattern.test(path));
    if (state.run && areNamed(/\.json$/i) && (await (await thresholds()).areThresholds(files))) {
      return this.addThresholds(files);
    }
    if (state.run && areNamed(/exclusions[^/]*$/i)) {
      const { isExclusionsFile } = await import("../run/exclusions");
      const { withExclusions } = await import("./added-exclusions");
      if (files.every(({ path }) => isExclusionsFile(path)))
        return this.reopen(state.run, withExclusions(state.run, state, files));
    }
    return otherwise(files);
  }
}
