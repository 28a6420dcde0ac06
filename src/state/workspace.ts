import { withThreshold } from "../metrics/settings";
import { Address } from "./address";
import { Decisions } from "./decisions";
import type { Place, Selection, View } from "./place";
import { Runs } from "./runs";
import { Store } from "./store";

/** The runs that are open and the view of them. Its actions are bound, so they can be destructured. */
export class Workspace extends Store {
  readonly decisions = new Decisions(this);
  readonly runs = new Runs(this, this.decisions);
  readonly address = new Address(this, this.runs);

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

  select = (change: Selection): void => this.set({ selection: { ...this.state.selection, ...change } });

  /** Where `go` leads. Within a view, its tables, pagers and folds stay as they are. */
  destination(view: View, picked: Selection = {}, monitor = this.state.monitor): Place {
    const { sort, page, open } = view === this.state.view ? this.state.selection : ({} as Selection);
    return { view, monitor, selection: { sort, page, open, ...picked }, settings: this.state.settings };
  }

  go = (view: View, selection?: Selection, monitor?: string): void => {
    // Whoever moves on has read the refusal. It stays only if they have begun to answer it.
    if (view !== this.state.view && !this.runs.hasAnswers) this.set({ refusal: null });
    this.set({ ...this.destination(view, selection, monitor), awaited: null, note: null, failure: null });
  };

  /** Ends its workers and lets go of the history. */
  close(): void {
    this.address.stop();
    this.runs.closeAll();
  }
}
