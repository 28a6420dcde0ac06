import { Rule, Span } from "../../charts/markers";
import type { Onset } from "../../onsets/review";
import { KIND_NAMES } from "./wording";

export const ONSET_COLOR = "var(--failure)";

export function OnsetMarker({ onset }: { onset: Onset | undefined }) {
  if (!onset) return null;
  return (
    <>
      {onset.latest > onset.time && <Span from={onset.time} to={onset.latest} color={ONSET_COLOR} />}
      <Rule x={onset.time} label={onset.kind ? `onset: ${KIND_NAMES[onset.kind]}` : "onset"} color={ONSET_COLOR} />
    </>
  );
}
