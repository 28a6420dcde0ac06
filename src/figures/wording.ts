// The parts of a caption that runs and studies share.

import { unique } from "../basics/arrays";
import { nameShortener } from "../basics/short-names";
import { counted } from "../formats/counts";
import type { Settings } from "../metrics/settings";
import type { ProtocolStatus } from "../protocol/status";
import { describeStatus, explainStatus } from "../report/provenance";
import type { ReportNotice } from "../report/report-types";
import type { Basis } from "./figure";

/** More tasks or streams are only counted. */
const MOST_NAMED = 4;
/** A caption has to fit a page, with its figure. */
const MOST_REASONS = 3;
const LONGEST = { name: 40, caption: 80, reason: 240 };

/** For a title and a file's name. */
export const taskShortener = (names: string[]): ((name: string) => string) => nameShortener(names, LONGEST.name);

/** 2 tasks (a, b), or 10 tasks. `among` are the names that a long one must still differ from. */
export function namedOrCounted(names: string[], noun: string, among = names): string {
  const listed = names.length <= MOST_NAMED ? ` (${names.map(nameShortener(among, LONGEST.caption)).join(", ")})` : "";
  return counted(names.length, noun) + listed;
}

export const WHOLE_EPISODES = "over their whole length";

export interface Reach {
  monitors: string[];
  /** Completes "Episodes count …". */
  window: string;
  /** It rests on onsets. */
  usesOnsets?: boolean;
  /** What it tries in place of the settings, which no protocol locked: "window". */
  tries?: string | false;
}

function abridged(sentences: string[], rest: string): string[] {
  const first = sentences
    .slice(0, MOST_REASONS)
    .map((text) => (text.length > LONGEST.reason ? `${[...text].slice(0, LONGEST.reason).join("")}…` : text));
  const more = sentences.length - first.length;
  return more > 0 ? [...first, `The report gives ${more} ${rest}.`] : first;
}

/** Of the notices on a chart's runs and monitors, the warnings that concern it. Those on its monitors' scores go first. */
export function warningsOn(notices: ReportNotice[], reach: Reach, settings: Settings): string[] {
  const { window, usesOnsets } = reach;
  const isRanked = window !== WHOLE_EPISODES || settings.window === "whole";
  const concerns = ({ level, code, offerWindow }: ReportNotice): boolean =>
    level === "warning" && (usesOnsets || !/^(?:sensor|onset)-/.test(code)) && (isRanked || !offerWindow);
  const own = notices.filter(concerns).sort((a, b) => Number(!a.monitor) - Number(!b.monitor));
  return abridged(unique(own.map(({ message }) => `Warning: ${message}`)), "more of them");
}

/** The status as far as it concerns one chart. */
export function standingOf(protocol: ProtocolStatus, reach: Reach): Pick<Basis, "status" | "reasons"> {
  const { monitors, usesOnsets, tries } = reach;
  const own = describeStatus({
    ...protocol,
    unregisteredMonitors: protocol.unregisteredMonitors.filter((name) => monitors.includes(name)),
    leadReason: usesOnsets ? protocol.leadReason : null,
  });
  const isAside = tries && protocol.status === "registered";
  return {
    status: isAside ? `this chart is exploratory, since its ${tries} is not the locked one; the run is ${own}` : own,
    reasons: abridged(explainStatus(protocol), "more"),
  };
}
