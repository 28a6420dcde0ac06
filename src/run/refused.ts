import { LISTED_PROBLEMS, type Problem, Refusal } from "../formats/refusal";
import type { Manifest, Mapping } from "./manifest";
import type { Remapping } from "./notice";
import type { Question, Reading, Refused } from "./reading";

/** A refusal that a change to the mapping can lift. */
export class Doubt extends Refusal {
  constructor(
    problems: Problem | Problem[],
    readonly question: Question,
    total = 0,
  ) {
    super(problems, total);
  }
}

const readings = new WeakMap<Refusal, Reading>();

export function attachReading(refusal: Refusal, reading: Reading): void {
  readings.set(refusal, reading);
}

/** Null for an error that is no refusal. */
export function refusedOf(error: unknown): Refused | null {
  if (!(error instanceof Refusal)) return null;
  const { problems, unlisted } = error;
  const question = error instanceof Doubt ? error.question : null;
  return { problems, unlisted, reading: readings.get(error) ?? null, question };
}

/** Collects problems of one kind. Only those that will be listed are worded. */
export class Problems {
  private readonly listed: Problem[] = [];
  private total = 0;

  add(word: () => Problem): void {
    if (this.total++ < LISTED_PROBLEMS) this.listed.push(word());
  }

  refuse(ask?: () => Question): void {
    if (this.total === 0) return;
    throw ask ? new Doubt(this.listed, ask(), this.total) : new Refusal(this.listed, this.total);
  }
}

/** The manifest with some keys changed; `columns` is merged and `derive` is added to. */
export function answer(label: string, manifest: Manifest, change: Mapping & Pick<Manifest, "monitors">): Remapping {
  const changed = { ...manifest, ...change };
  if (change.columns) changed.columns = { ...manifest.columns, ...change.columns };
  if (change.derive) changed.derive = [...(manifest.derive ?? []), ...change.derive];
  return { label, manifest: changed };
}

export const offering = (...answers: Remapping[]): Question => ({ role: null, likely: [], answers });
