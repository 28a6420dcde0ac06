import type { Problem } from "../../formats/refusal";
import type { Inquiry } from "../doubt";

/** A fact that holds for any rightly read log, and that this reading breaks. */
export interface Finding {
  /** What `asIs` in run.json calls it. */
  id: string;
  problem: Problem;
  /** Working out answers may take a pass over the log for each, so it waits until they are needed. */
  ask(): Inquiry;
  /** What taking the log as it is would mean; null where it cannot be read so. */
  asIs: string | null;
}

/** The end of a remedy. */
export const orAsItIs = (id: string): string => `If the log is right as it is, add ${JSON.stringify(id)} to "asIs".`;
