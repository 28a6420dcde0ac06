import type { Progress } from "../formats/source-file";
import type { Settings } from "../metrics/settings";
import type { Manifest } from "../run/manifest";
import type { Refused } from "../run/reading";
import type { StudyManifest } from "../run/study-file";
import type { OnProgress } from "../worker/api";
import { explain } from "../worker/engine";
import type { StudyChanges, StudySummary } from "../worker/studies";
import { type Arrival, arrive } from "./arrival";
import type { Decisions } from "./decisions";
import type { Link } from "./link";
import type { Place, View } from "./place";
import { carryOver, digestWarnings, restoreInStudy } from "./restore";
import { isSame, type OpenRun, type OpenStudy, type Source } from "./source";
import type { State, Store } from "./store";

/** Without the tasks, streams and monitors that only the study's other runs have. */
function within(run: OpenRun, settings: Settings): Settings {
  return {
    ...settings,
    tasks: settings.tasks.filter((name) => run.tasks.includes(name)),
    streams: settings.streams.filter((name) => run.streams.includes(name)),
    thresholds: Object.fromEntries(Object.entries(settings.thresholds).filter(([name]) => run.monitors.includes(name))),
  };
}

const progressOf = ({ runs }: OpenStudy): Progress => ({
  stage: "runs",
  done: runs.filter(({ state }) => state !== "waiting").length,
  total: runs.length,
});

/** Null where the study has no such run, or refused it. */
const runIn = async (study: OpenStudy, member: string | undefined): Promise<OpenRun | null> =>
  study.runs.some(({ id, state }) => id === member && state === "open") ? study.openRun(member as string) : null;

/** Opens studies, reads them anew, and moves between a study's table and its runs. */
export class Studies {
  /** Where the reader was when they left the study for one of its runs. */
  private left: Place | null = null;
  /** Stands for the newest move or change. An older one that finishes is dropped. */
  private newest: object | null = null;

  constructor(
    private readonly workspace: Store,
    private readonly decisions: Decisions,
  ) {}

  /**
   * Shows the study from its first run on, and fills it in. A link waits for all, since it may name any of them and
   * changed files must be reported first.
   */
  async open(source: Source, isWanted: () => boolean, onProgress: OnProgress): Promise<boolean> {
    const { link } = source;
    this.left = null;
    let shown: Promise<boolean> | undefined;
    const show = (study: OpenStudy): Promise<boolean> => {
      shown ??= link?.parts.length || link?.digest ? this.follow(link, study, isWanted) : this.begin(study, isWanted);
      return shown.then((arrived) => {
        if (isSame(this.workspace.state.study, study)) this.workspace.set({ study });
        return arrived;
      });
    };
    const whole = await source.openStudy(
      link?.study ?? { answers: (!link && source.origin.addedTo?.answers) || {} },
      (study) => {
        if (!shown) onProgress(progressOf(study));
        if (!link?.parts.length && !link?.digest && study.runs.some(({ state }) => state === "open")) void show(study);
      },
    );
    return show(whole);
  }

  /** Goes to the place that a link names in the study. */
  async follow(link: Link, study: OpenStudy, isWanted = this.turn()): Promise<boolean> {
    const run = await runIn(study, link.member);
    const place = restoreInStudy(link, study, run);
    study.source.link = link;
    // Back never undoes a label or an answer, so only the files can make the figures differ.
    const linkWarnings = link.visited ? digestWarnings(link, study) : place.linkWarnings;
    const linkedEdits = place.settings.onsetEdits;
    return this.arrive(study, run, { linkedEdits, isWanted, change: () => ({ ...place, linkWarnings }) });
  }

  /**
   * What holds on the way to another of the study's runs, or back to the table. A filter, threshold or onset edit made
   * inside a run is that run's own. The other settings are the whole study's.
   */
  carried(view: View): Pick<Place, "selection" | "settings"> {
    const { run, study, settings } = this.workspace.state;
    const { tasks, streams, thresholds } = run ? (this.left?.settings ?? (study as OpenStudy).defaults) : settings;
    const selection = view === this.left?.view && view === "compare" ? this.left.selection : {};
    return { selection, settings: { ...settings, tasks, streams, thresholds, onsetEdits: [] } };
  }

  /** Opens one of the study's runs or, with null, goes back to the study itself. */
  visit = async (member: string | null, place: Place): Promise<boolean> => {
    const { state } = this.workspace;
    const { study } = state;
    if (!study) return false;
    const isWanted = this.turn();
    if (!state.run) this.left = state;
    const run = member === null ? null : await study.openRun(member);
    const monitor = run ? (run.monitors.find((name) => name === place.monitor) ?? run.monitors[0]) : "";
    const settings = run ? within(run, place.settings) : place.settings;
    return this.arrive(study, run, { isWanted, change: () => ({ ...place, monitor, settings, note: null }) });
  };

  /** Reads the runs under another study.json; with none, under their own or the proposed one. */
  relabel = (labels: StudyManifest | undefined): Promise<boolean> =>
    this.reread(
      ({ changes }) => ({ ...changes, labels }),
      () => ({ labelsDraft: null, labelsUnsaved: labels !== undefined }),
    );

  /** Reads a run under another run.json, and with it all runs of its shape; with none, under their own. */
  answer = (member: string, mapping: Manifest | undefined): Promise<boolean> =>
    this.reread(
      async (study) => ({ ...study.changes, answers: await study.answersWith(member, mapping) }),
      ({ changes }) => ({ mappingUnsaved: Object.keys(changes.answers).length > 0 }),
    );

  dropAnswers = (): Promise<boolean> =>
    this.reread(
      ({ changes }) => ({ ...changes, answers: {} }),
      () => ({ mappingUnsaved: false }),
    );

  /** What the open study would be under these labels. Nothing that is shown changes. */
  async tryLabels(labels: StudyManifest): Promise<StudySummary | { refused: Refused }> {
    const { source, changes } = this.workspace.state.study as OpenStudy;
    try {
      const study = await source.openStudy({ ...changes, labels }, () => {});
      study.close();
      return study;
    } catch (error) {
      return { refused: explain(error) };
    }
  }

  private turn(): () => boolean {
    const turn = {};
    const { study } = this.workspace.state;
    this.newest = turn;
    return () => this.newest === turn && this.workspace.state.study?.source === study?.source;
  }

  private begin(study: OpenStudy, isWanted: () => boolean): Promise<boolean> {
    const place = { view: "compare", monitor: "", selection: {}, settings: study.defaults } as const;
    return this.arrive(study, null, { isWanted, change: () => ({ ...place, linkWarnings: [] }) });
  }

  private async reread(
    changed: (study: OpenStudy) => StudyChanges | Promise<StudyChanges>,
    unsaved: (study: OpenStudy) => Partial<State>,
  ): Promise<boolean> {
    const { set, state } = this.workspace;
    const { study: before, run: shown } = state;
    if (!before) return false;
    const { source } = before;
    const [isTurn, label] = [this.turn(), before.plan.name];
    const isWanted = (): boolean => isTurn() && this.workspace.state.loading?.source === source;
    set({ loading: { source, label, progress: null } });
    try {
      const study = await source.openStudy(await changed(before), (soFar) => {
        if (isWanted()) set({ loading: { source, label, progress: progressOf(soFar) } });
      });
      const run = await runIn(study, shown?.member);
      const change = (now: State): Place & Partial<State> => ({
        ...(shown && run
          ? carryOver(now, shown, run)
          : inStudy({ ...now, settings: this.carried(now.view).settings }, study)),
        ...unsaved(study),
      });
      return await this.arrive(study, run, { stays: run !== null, isWanted, change });
    } finally {
      if (isWanted()) set({ loading: null });
    }
  }

  private async arrive(
    study: OpenStudy,
    run: OpenRun | null,
    how: Pick<Arrival, "change" | "isWanted"> & Partial<Arrival>,
  ): Promise<boolean> {
    const { workspace } = this;
    // More runs may have come meanwhile.
    const change = (now: State) => ({ ...how.change(now), study: isSame(now.study, study) ? now.study : study });
    const arrival = { stays: false, linkedEdits: null, ...how, study, run, change };
    if (await arrive(workspace, this.decisions, arrival)) return true;
    run?.close();
    if (!isSame(workspace.state.study, study)) study.close();
    return false;
  }
}

/** The reader's place in a study that was read anew, as far as the study still has it. */
function inStudy({ view, selection, settings }: Place, study: OpenStudy): Place {
  const { measure, slices, open, method, versus, benchmark } = selection;
  const among = (name: string | undefined, names: string[]) => names.find((other) => other === name);
  const names = {
    method: among(method, study.methods),
    versus: among(versus, study.methods),
    benchmark: among(benchmark, study.benchmarks),
  };
  return {
    view,
    monitor: "",
    selection: { measure, slices, open, ...names },
    settings,
  };
}
