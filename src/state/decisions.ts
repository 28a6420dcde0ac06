import { counted } from "../formats/counts";
import { isServed } from "../formats/served";
import { latestEdits } from "../onsets/edits";
import { type EpisodeKey, keyText, ONSET_EDITS_FILE, type OnsetEdit } from "../run/episodes";
import type { StoredDecision, StoredItem } from "../worker/queries";
import type { OpenRun } from "./source";
import type { State, Store } from "./store";

export const describeReview = (edits: unknown[]): string => `the review of ${counted(edits.length, "onset")}`;

/** Tests whether the list decides on the same onset. Whether as accepted or as edited depends on the limits. */
function among(edits: OnsetEdit[]): (edit: OnsetEdit) => boolean {
  const byKey = latestEdits(edits);
  return (edit) => byKey.get(keyText(edit))?.onset === edit.onset;
}

/** What becomes of the decisions when another run takes the open one's place. Nothing happens until `finish`. */
interface Handover {
  edits: OnsetEdit[];
  lost: OnsetEdit[];
  state: Partial<State>;
  finish(): void;
}

/** The onset decisions in force, and their copies in storage, which belong to an episode's content. */
export class Decisions {
  /** The stored copy of each decision in force, by `keyText`. */
  private copies = new Map<string, StoredItem>();
  /** Edits that came with a link, and are not the user's work. */
  private linked = new Set<OnsetEdit>();
  /** The episodes whose decisions the user has taken back, so that no older entry of the history brings them again. */
  private readonly takenBack = new Set<string>();

  constructor(private readonly workspace: Store) {}

  private get inForce(): OnsetEdit[] {
    return this.workspace.state.settings.onsetEdits;
  }

  get unsaved(): OnsetEdit[] {
    const downloaded = new Set(this.workspace.state.downloaded);
    return this.inForce.filter((edit) => !downloaded.has(edit) && !this.linked.has(edit));
  }

  decide = (edit: OnsetEdit): void => {
    const { leftovers } = this.workspace.state;
    const isOther = (other: OnsetEdit): boolean => keyText(other) !== keyText(edit);
    this.workspace.set({ leftovers: leftovers.filter((leftover) => isOther(leftover.edit)) });
    this.workspace.changeSettings({ onsetEdits: [...this.inForce.filter(isOther), edit] });
    this.store(edit);
  };

  /** Goes back to the episode's decision as it was last saved, if it was. */
  undo = (key: EpisodeKey): void => this.takeBack(this.inForce.filter((edit) => keyText(edit) === keyText(key)));

  /** Drops every decision that the run's own table does not hold. */
  discard = (): void => {
    if (!this.workspace.host.confirm(`Discard ${describeReview(this.inForce)}?`)) return;
    this.workspace.set({ downloaded: [] });
    this.takeBack(this.inForce);
  };

  restoreLeftovers = (): void => {
    const { leftovers } = this.workspace.state;
    const edits = latestEdits([...this.inForce, ...leftovers.map(({ edit }) => edit)]);
    this.workspace.set({ leftovers: [] });
    this.workspace.changeSettings({ onsetEdits: [...edits.values()] });
    this.adopt(leftovers);
  };

  forgetLeftovers = (): void => {
    this.remove(this.workspace.state.leftovers);
    this.workspace.set({ leftovers: [] });
  };

  /** A run that stays keeps the edits whose episodes it still has. Any other gets those of `onArrival`. */
  async handOver(run: OpenRun | null, stays: boolean, linked: OnsetEdit[] | null): Promise<Handover> {
    const items = this.workspace.host.storage.read();
    const found = run && items.length > 0 ? await run.ask("storedDecisions", {}, items) : [];
    const stored = found.filter(({ obsolete }) => !obsolete);
    const storedEdits = stored.map(({ edit }) => edit);
    const edits = !run ? [] : stays ? await this.surviving(run) : this.onArrival(run, linked, storedEdits);
    const [isInForce, isStored] = [among(edits), among(storedEdits)];
    const isKept = among([...found.map(({ edit }) => edit), ...edits]);
    const lost = this.unsaved.filter((edit) => !isKept(edit));
    const state: Partial<State> = { leftovers: stored.filter(({ edit }) => !isInForce(edit)) };
    if (!stays) Object.assign(state, { downloaded: [], storageFailed: false });
    const restored = stored.filter(({ edit }) => isInForce(edit));
    if (!stays && restored.length > 0) {
      state.note = `This browser kept your review of ${counted(restored.length, "onset")}, and it is in force again. Save it as ${ONSET_EDITS_FILE}, or discard it, under Onsets.`;
    }
    const left = this.workspace.state.run?.digest;
    const finish = (): void => {
      this.letGo(lost, left);
      this.remove(found.filter(({ obsolete }) => obsolete));
      if (!stays) {
        this.copies = new Map();
        this.linked = new Set(edits.filter((edit) => !isStored(edit)));
      }
      this.adopt(restored);
    };
    return { edits, lost, state, finish };
  }

  /** A link shows only its own edits. The user's own, by Back or a reload, may be out of date, so later decisions override it. */
  private onArrival({ source, digest }: OpenRun, linked: OnsetEdit[] | null, stored: OnsetEdit[]): OnsetEdit[] {
    const isOwn = source.link?.visited || source.origin.watched || isServed(source.origin.url);
    if (linked && !isOwn) return linked;
    const standing = (linked ?? []).filter((edit) => !this.takenBack.has(digest + keyText(edit)));
    return [...latestEdits([...standing, ...stored]).values()];
  }

  private letGo(edits: OnsetEdit[], digest: string | undefined): void {
    this.removeCopies(edits);
    for (const edit of edits) this.takenBack.add(digest + keyText(edit));
  }

  /** Under another mapping of the same files, an id may name no episode, or another one. */
  private async surviving(run: OpenRun): Promise<OnsetEdit[]> {
    const { run: before, settings } = this.workspace.state;
    if (settings.onsetEdits.length === 0 || before?.source !== run.source) return this.inForce;
    const [was, is] = await Promise.all([before, run].map((either) => either.ask("editedEnds", settings)));
    const gone = new Set(settings.onsetEdits.filter((_, at) => was[at] !== is[at]));
    return gone.size === 0 ? this.inForce : this.inForce.filter((edit) => !gone.has(edit));
  }

  private takeBack(edits: OnsetEdit[]): void {
    const keys = new Set(edits.map(keyText));
    const saved = this.workspace.state.downloaded.filter((edit) => keys.has(keyText(edit)));
    this.letGo(edits, this.workspace.state.run?.digest);
    this.workspace.changeSettings({
      onsetEdits: [...this.inForce.filter((edit) => !keys.has(keyText(edit))), ...saved],
    });
    for (const edit of saved) this.store(edit);
  }

  /** Takes stored items for the copies of decisions in force. Those of 0.1.0 are stored anew, with their content. */
  private adopt(stored: StoredDecision[]): void {
    const inForce = latestEdits(this.inForce);
    for (const item of stored) {
      this.copies.set(keyText(item.edit), item);
      if (item.legacy) this.store(inForce.get(keyText(item.edit)) as OnsetEdit);
    }
  }

  private store(edit: OnsetEdit): void {
    const { workspace } = this;
    workspace.attempt(async () => {
      const item = await workspace.ask("decisionRecord", edit);
      if (!item || !this.inForce.includes(edit)) return;
      // The old copy goes first, so that a failed write cannot leave it to come back.
      this.removeCopies([edit]);
      if (workspace.host.storage.write(item.name, item.text)) this.copies.set(keyText(edit), item);
      else workspace.set({ storageFailed: true });
    });
  }

  private removeCopies(edits: OnsetEdit[]): void {
    this.remove(edits.flatMap((edit) => this.copies.get(keyText(edit)) ?? []));
    for (const edit of edits) this.copies.delete(keyText(edit));
  }

  /** An item that has changed since holds a newer decision, from another tab, and stays. */
  private remove(items: StoredItem[]): void {
    if (items.length === 0) return;
    const { storage } = this.workspace.host;
    const texts = new Map(storage.read().map(({ name, text }) => [name, text]));
    for (const { name, text } of items) if (texts.get(name) === text) storage.write(name, null);
  }
}
