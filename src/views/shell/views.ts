import type { ComponentType } from "react";
import type { View } from "../../state/place";
import { Details } from "../results/details";
import { ResultsView } from "../results/ResultsView";
import { deferred } from "../shared/deferred";

const view = (load: () => Promise<{ default: ComponentType }>) => deferred(async () => (await load()).default);

const TrapView = view(() => import("../trap/TrapView"));
const AlarmsView = view(() => import("../alarms/AlarmsView"));
const EpisodesView = view(() => import("../episodes/EpisodesView"));
const ReviewView = view(() => import("../review/ReviewView"));
const ProtocolView = view(() => import("../protocol/ProtocolView"));
export const DataView = view(() => import("../data/DataView"));
export const ShareMenu = view(() => import("../share/ShareMenu"));

/** In the order of the tabs. Results comes with the start page, since the first figures must wait for nothing. */
export const VIEW_TABLE: Record<Exclude<View, "start">, { title: string; question: string; Body: ComponentType }> = {
  results: { title: "Results", question: "Is the monitor any good?", Body: ResultsView },
  trap: { title: "Timer trap", question: "Why distrust the usual number?", Body: TrapView },
  alarms: { title: "Alarms", question: "Which threshold?", Body: AlarmsView },
  episodes: { title: "Episodes", question: "What happened there?", Body: EpisodesView },
  review: { title: "Onsets", question: "When did each failure begin?", Body: ReviewView },
  protocol: { title: "Protocol", question: "Were the rules fixed first?", Body: ProtocolView },
  data: { title: "Data", question: "Were the files read rightly?", Body: DataView },
};

/** One at a time, so that no single task holds up the page. A failure is reported when the view is opened. */
export async function preloadViews(): Promise<void> {
  for (const part of [Details, ShareMenu, TrapView, AlarmsView, EpisodesView, DataView, ProtocolView, ReviewView]) {
    await part.preload().catch(() => {});
  }
}
