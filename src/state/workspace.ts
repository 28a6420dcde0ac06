import { withThreshold } from "../metrics/settings";
import { Address } from "./address";
import { Decisions } from "./decisions";
import { DroppedFiles } from "./dropped-files";
import type { Destination, Selection, View } from "./place";
import { Runs } from "./runs";
import { Store } from "./store";
import { Studies } from "./studies";

/** The runs that are open and the view of them. Its actions are bound, so they can be destructured. */
export class Workspace extends Store {
  readonly decisions = new Decisions(this);
  readonly studies = new Studies(this, this.decisions);
  readonly runs = new Runs(this, this.decisions, this.studies);
  readonly files = new DroppedFiles(this, this.runs);
  readonly address = new Address(this, this.runs, this.studies);

  /** Whether closing the workspace would lose something. */
  get hasUnsavedWork(): boolean {
    const { protocolDraft, lockedProtocol } = this.state;
    return (
      this.runs.hasUnsavedMapping || this.decisions.unsaved.length > 0 || Boolean(protocolDraft && !lockedProtocol)
    );
  }

  /** Null hands the monitor back to the rule. */
  setThreshold = (monitor: string, value: number | null): void =>
    this.set({ settings: withThreshold(this.state.settings, monitor, value) });

  selectMonitor = (monitor: string): void => this.set({ monitor });

  /** The playhead belongs to its episode. */
  select = (change: Selection): void =>
    this.set({ selection: { ...this.state.selection, ...("episode" in change && { time: undefined }), ...change } });

  /**
   * Where `go` leads. Within a view, its tables, pagers and folds stay as they are. In a study, `member` is the run to
   * show, or null for the whole study, which Compare always shows.
   */
  destination(view: View, picked: Selection = {}, monitor = this.state.monitor, member?: string | null): Destination {
    const { state } = this;
    const { study, run } = state;
    const target = view === "compare" || member === null ? undefined : (member ?? run?.member);
    if (study && target !== run?.member) {
      const { selection, settings } = this.studies.carried(view);
      return { view, monitor, selection: { ...selection, ...picked }, settings, member: target };
    }
    const { sort, page, open } = view === state.view ? state.selection : ({} as Selection);
    return { view, monitor, selection: { sort, page, open, ...picked }, settings: state.settings, member: target };
  }

  go = (view: View, selection?: Selection, monitor?: string, member?: string | null): void => {
    // Whoever moves on has read the refusal. It stays only if they have begun to answer it.
    if (view !== this.state.view && !this.runs.hasAnswers) this.set({ refusal: null });
    const { member: target, ...place } = this.destination(view, selection, monitor, member);
    if (target === this.state.run?.member) this.set({ ...place, awaited: null, note: null, failure: null });
    else this.attempt(() => this.studies.visit(target ?? null, place));
  };

  /** Ends its workers and lets go of the history. */
  close(): void {
    this.address.stop();
    this.runs.closeAll();
  }
}
