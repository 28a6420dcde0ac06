import type { ComponentType } from "react";
import type { View } from "../../state/place";
import { Details, ResultsView } from "../results/ResultsView";
import { lazy } from "../shared/lazy";

const view = (load: () => Promise<{ default: ComponentType }>) => lazy(async () => (await load()).default);

const TrapView = view(() => import("../trap/TrapView"));
const AlarmsView = view(() => import("../alarms/AlarmsView"));
const EpisodesView = view(() => import("../episodes/EpisodesView"));
const CompareView = view(() => import("../compare/CompareView"));
const ReviewView = view(() => import("../review/ReviewView"));
const ProtocolView = view(() => import("../protocol/ProtocolView"));
const DataBody = view(() => import("../data/DataView"));
export const RefusedFiles = lazy(async () => (await import("../data/DataView")).RefusedFiles);
export const RefusedQuestion = lazy(async () => (await import("../data/DataView")).RefusedQuestion);
export const StudyBar = lazy(async () => (await import("./StudyBar")).StudyBar);
export const PlaceInStudy = lazy(async () => (await import("./StudyBar")).PlaceInStudy);
export const WatchBar = lazy(async () => (await import("./WatchBar")).WatchBar);
export const Waiting = lazy(async () => (await import("./WatchBar")).Waiting);
export const Offer = view(() => import("./Offer"));
export const ShareMenu = view(() => import("../share/ShareMenu"));

/** In the order of the tabs. Results comes with the start page, since the first figures must wait for nothing. */
export const VIEW_TABLE: Record<Exclude<View, "start">, { title: string; question: string; Body: ComponentType }> = {
  results: { title: "Results", question: "Is the monitor any good?", Body: ResultsView },
  trap: { title: "Timer trap", question: "Why distrust the usual number?", Body: TrapView },
  alarms: { title: "Alarms", question: "Which threshold?", Body: AlarmsView },
  episodes: { title: "Episodes", question: "What happened there?", Body: EpisodesView },
  compare: { title: "Compare", question: "Which is better?", Body: CompareView },
  review: { title: "Onsets", question: "When did each failure begin?", Body: ReviewView },
  protocol: { title: "Protocol", question: "Were the rules fixed first?", Body: ProtocolView },
  data: { title: "Data", question: "Were the files read rightly?", Body: DataBody },
};

/** One at a time, so that no single task holds up the page. A failure is reported when the view is opened. */
async function preload(...parts: { preload(): Promise<void> }[]): Promise<void> {
  for (const part of parts) await part.preload().catch(() => {});
}

export const preloadResults = () => preload(Details, ShareMenu);
export const preloadStudy = () => Promise.all([preload(CompareView), preload(StudyBar, PlaceInStudy)]);
export const preloadOtherViews = () =>
  preload(TrapView, AlarmsView, EpisodesView, CompareView, DataBody, ProtocolView, ReviewView);
