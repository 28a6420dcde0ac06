import type { OnsetEdit } from "../run/episodes";
import type { Manifest } from "../run/manifest";
import { type Decisions, describeReview } from "./decisions";
import type { Place } from "./place";
import { carryOver, restore } from "./restore";
import { isSame, type OpenRun, type OpenStudy } from "./source";
import type { State, Store } from "./store";

/** What is about to be shown: a run, a study, or a run of a study. */
export interface Arrival {
  run: OpenRun | null;
  study: OpenStudy | null;
  /** It is the open run, read anew. */
  stays: boolean;
  /** The onset edits of the link that led here. */
  linkedEdits: OnsetEdit[] | null;
  /** The place, and whatever else changes, given the state at the moment of arrival. */
  change(state: State): Place & Partial<State>;
  isWanted(): boolean;
}

/** A run opens on Results or, where it has just gained a monitor, on that one against the one that was selected. */
function firstPlace({ source, monitors, defaults: settings }: OpenRun): Place {
  const { addedTo } = source.origin;
  const gained = addedTo && monitors.find((name) => !addedTo.monitors.includes(name));
  if (!gained) return { view: "results", monitor: monitors[0], selection: {}, settings };
  const versus = monitors.find((name) => name === addedTo.monitor);
  return { view: "compare", monitor: gained, selection: { versus }, settings };
}

/** Of a run by itself. A draft that was begun while it was read anew is kept. */
export function arrivalOf(
  run: OpenRun,
  before: OpenRun | null,
  remapped: boolean,
  draftAtStart: Manifest | null,
): Omit<Arrival, "isWanted"> {
  const { origin, link } = run.source;
  const stays = remapped && before?.source.origin === origin;
  const reopened = stays && before.source !== run.source;
  const linked = !stays && link ? restore(link, run) : null;
  const change = (state: State) => ({
    ...(stays ? carryOver(state, before, run) : { linkWarnings: [], ...(linked ?? firstPlace(run)) }),
    draft: reopened || (stays && state.draft !== draftAtStart) ? state.draft : null,
    mappingUnsaved: reopened ? state.mappingUnsaved : remapped && run.mapping !== undefined,
  });
  return { run, study: null, stays, linkedEdits: linked?.settings.onsetEdits ?? null, change };
}

/** A usual run's first figures come well within this, and are then painted with the view, a frame sooner. */
const HEADLINE_MS = 40;

/** Sets the worker to the first figures. Results then shares the answers, or their failure. */
async function askForHeadline(run: OpenRun, { view, settings, monitor }: Place): Promise<void> {
  if (view !== "results") return;
  const answers = Promise.allSettled([
    run.askAhead("overview", settings),
    run.askAhead("ranking", settings, monitor),
    run.askAhead("operating", settings, monitor),
  ]);
  await Promise.race([answers, new Promise((resolve) => setTimeout(resolve, HEADLINE_MS))]);
}

/** Puts it in place of what is open, unless the user would rather keep the work that this would lose. */
export async function arrive(workspace: Store, decisions: Decisions, arrival: Arrival): Promise<boolean> {
  const { run, study, stays } = arrival;
  const { source, digest } = (study ?? run) as OpenStudy | OpenRun;
  if (run && !stays) await askForHeadline(run, arrival.change(workspace.state));
  const handover = await decisions.handOver(run, stays, arrival.linkedEdits);
  const { state } = workspace;
  // Mappings and labels hold throughout a study, and go along when files are added.
  const before = (state.study ?? state.run)?.source.origin;
  const sameStudy = before !== undefined && before === study?.source.origin;
  const sameFiles = stays || sameStudy || (before !== undefined && before === source.origin.addedTo?.origin);
  const lost = [
    ((!sameFiles && state.mappingUnsaved) || (!stays && state.draft !== null)) && "the changed mapping (run.json)",
    ((!sameFiles && state.labelsUnsaved) || (!sameStudy && state.labelsDraft !== null)) &&
      "the changed labels (study.json)",
    handover.lost.length > 0 && describeReview(handover.lost),
  ];
  if (!arrival.isWanted() || !workspace.mayDiscard(lost)) return false;

  const change = arrival.change(state);
  const settings = { ...change.settings, onsetEdits: handover.edits };
  source.engine.onDeath = ({ message }) => workspace.set({ death: message });
  if (source.origin.url === null && digest !== null) workspace.visited.set(digest, source.origin);
  workspace.set({
    run,
    study,
    loading: null,
    refusal: null,
    awaited: null,
    failure: null,
    death: null,
    draft: null,
    ...(!sameFiles && { mappingUnsaved: false, labelsUnsaved: false }),
    ...(!sameStudy && { labelsDraft: null }),
    // A protocol that is locked has been saved, and was for the run that now opens.
    ...(!sameFiles && state.lockedProtocol && { protocolDraft: null, lockedProtocol: null }),
    ...change,
    ...handover.state,
    settings,
  });
  handover.finish();
  state.run?.close();
  if (!isSame(state.study, study)) state.study?.close();
  return true;
}
