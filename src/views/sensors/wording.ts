import type { OnsetOrigin } from "../../onsets/onsets";
import type { Onset } from "../../onsets/review";
import { momentText } from "../../onsets/wording";
import { kindLabel } from "../../report/episode-filters";

const ORIGINS: Record<OnsetOrigin, string> = { stated: "stated", sensors: "from sensors", edited: "edited" };

export const timeLabel = (unit: string | undefined): string => (unit ? `Time (${unit})` : "Time");

/** "3.2 to 3.4 seconds (slip, from sensors)" */
export function describeOnset(onset: Onset, unit: string | undefined): string {
  const facts = [onset.kind && kindLabel(onset.kind), onset.origin && ORIGINS[onset.origin]].filter(Boolean);
  const when = Number.isNaN(onset.time) ? "none" : [momentText(onset), unit].filter(Boolean).join(" ");
  return facts.length > 0 ? `${when} (${facts.join(", ")})` : when;
}
