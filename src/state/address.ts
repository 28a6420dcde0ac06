import { WATCHED } from "../formats/served";
import type { SourceFile } from "../formats/source-file";
import { explain } from "../worker/engine";
import { sameJson } from "./json";
import { kindOfLink, type Link, readLink, writeLink } from "./link";
import type { Destination, Place } from "./place";
import { digestWarnings, restore } from "./restore";
import type { Runs } from "./runs";
import { linkedOf, newOrigin, type OpenRun } from "./source";
import type { Store } from "./store";
import type { Studies } from "./studies";

/** The run inside a one-file export, and the view that it was exported with. */
export interface Embedded {
  files(): SourceFile[];
  fragment: string;
}

const SHOWN = ["run", "study", "view", "monitor", "selection", "settings", "linkWarnings"] as const;

/** Onset edits, mappings and labels are work, which Back never undoes. Changing them only updates the entry. */
const stepOf = (fragment: string): string => fragment.replace(/&(onset-edit|mapping|labels|answers)=[^&]*/g, "");

/** Keeps the address a link to what is shown, with an entry in the history for each change, and follows it. */
export class Address {
  stop: () => void = () => {};
  /** The step of the entry shown. Null after a move, so that the entry which the user came to is replaced. */
  private step: string | null = null;
  /** The link whose run is being opened. It stays in the address bar as it came. */
  private following: Link | null = null;

  constructor(
    private readonly workspace: Store,
    private readonly runs: Runs,
    private readonly studies: Studies,
  ) {}

  /** The fragment, without its "#", of a place in what is open. */
  fragment(place?: Destination): string {
    const { state } = this.workspace;
    const linked = linkedOf(state);
    return writeLink(linked && place ? { ...linked, member: place.member } : linked, place ?? state);
  }

  /** It opens the run elsewhere only if the run has a URL. */
  link(): string {
    return `${this.workspace.host.history.base()}#${this.fragment()}`;
  }

  start(embedded?: Embedded): Promise<void> {
    const { store, host } = this.workspace;
    const stops = [
      store.subscribe((state, before) => SHOWN.some((key) => state[key] !== before[key]) && this.write()),
      host.history.listen((visited) => this.follow(visited)),
    ];
    this.stop = () => {
      for (const stop of stops) stop();
    };
    return this.follow(false, embedded);
  }

  private write(): void {
    const { state, host } = this.workspace;
    if (this.following || state.awaited || state.linkWarnings.length > 0 || state.study?.digest === null) return;
    const fragment = this.fragment();
    const step = stepOf(fragment);
    host.history.write(fragment, this.step === null || this.step === step ? "replace" : "push");
    this.step = step;
  }

  private async follow(visited: boolean, embedded?: Embedded): Promise<void> {
    const { runs } = this;
    const { host, set } = this.workspace;
    const fragment = host.history.read() || (embedded?.fragment ?? "");
    this.step = null;
    this.following = null;
    runs.cancel();
    try {
      const link = { ...readLink(fragment), visited };
      const opening = embedded
        ? runs.open({ ...newOrigin(embedded.files(), null), embedded: true }, { ...link, url: null })
        : this.goTo(link, fragment);
      if (!opening) return;
      this.following = link;
      const opened = await opening;
      if (this.following !== link) return;
      this.following = null;
      // The open run stays, and so does the entry that Back could not reach.
      if (!opened && visited) this.step = fragment;
      if (linkedOf(this.workspace.state)) this.write();
    } catch (error) {
      set({ refusal: { refused: explain(error), files: null, draft: null, previous: null } });
    }
  }

  /** Shows the link's place, or starts to open its run. */
  private goTo(link: Link, fragment: string): Promise<boolean> | undefined {
    const { runs } = this;
    const { state, set } = this.workspace;
    const { run, study } = state;
    const open = study ?? run;
    const { url, digest, parts, visited } = link;
    const local =
      digest === null ? open?.source.origin.embedded && open.source.origin : this.workspace.visited.get(digest);
    const isSameKind = kindOfLink(link) !== (study ? "run" : "study");
    const view = parts.find(([key]) => key === "view")?.[1];
    if (url === null && (parts.length === 0 || (view === "protocol" && parts.length === 1 && !digest))) {
      set({ view: view ? "protocol" : "start", selection: {}, awaited: null, note: null });
    } else if (open && visited && url === open.url && (url !== null || digest === open.digest) && isSameKind) {
      if (study && (!run || run.member !== link.member)) return this.studies.follow(link, study);
      if (run) this.show(link, run, digestWarnings(link, run));
    } else if (url !== null) return runs.openUrl(url, link);
    else if (local) return runs.open(local, link);
    else if (study && digest === null) return this.studies.follow(link, study);
    else if (run && digest === null) this.showUnsigned(link, run);
    else {
      const ending = digest === null ? "" : ", and the view is restored";
      const note = digest?.startsWith(WATCHED)
        ? `A browser lets go of a folder on a reload. Watch ${digest.slice(WATCHED.length)} again${ending}.`
        : `That address is a view of files on someone's computer, which no link can open. Choose the files${ending}.`;
      // No files match a link without a digest. It is kept only so that the address stays as it came.
      set({ view: "start", selection: {}, awaited: { ...link, digest: digest ?? "none" }, note });
      this.step = stepOf(fragment);
    }
  }

  /** A link that names no run: written by hand, or by 0.1.0 for local files. */
  private showUnsigned(link: Link, run: OpenRun): void {
    const isWhole = link.parts.some(([key]) => key === "window" || key === "onset-edit");
    const unknown = "The address does not say which files it was made for, so any onset edits in it are left out.";
    const warnings = [...this.workspace.state.linkWarnings, ...restore(link, run).linkWarnings];
    this.show(link, run, [...new Set(isWhole ? [unknown, ...warnings] : warnings)]);
  }

  /** Moves within the open run, whose mapping and onset edits stay. */
  private show(link: Link, run: OpenRun, linkWarnings: string[]): void {
    const { state, set } = this.workspace;
    const place = restore(link, run);
    // Settings that have not changed stay the same objects, so their figures are not asked for again.
    const changed = Object.entries(place.settings).filter(
      ([key, value]) => key !== "onsetEdits" && !sameJson(value, state.settings[key as keyof Place["settings"]]),
    );
    set({
      ...place,
      settings: { ...state.settings, ...Object.fromEntries(changed) },
      linkWarnings,
      awaited: null,
      note: null,
    });
  }
}
