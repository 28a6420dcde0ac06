import { Refusal } from "../formats/refusal";
import type { Refused } from "./reading";

/** A refusal with all that the loader knew when it stopped. */
export class RefusedRun extends Refusal {
  constructor(readonly refused: Refused) {
    super(refused.problems, refused.problems.length + refused.unlisted);
  }
}

/** Of files that were read as one run, and look like several. Its first problem says so. */
export class RefusedStudy extends RefusedRun {}

/** A refusal as plain data; null for any other error. */
export function refusedOf(error: unknown): Refused | null {
  if (error instanceof RefusedRun) return error.refused;
  if (!(error instanceof Refusal)) return null;
  return { problems: error.problems, unlisted: error.unlisted, reading: null, question: null };
}
