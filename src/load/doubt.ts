import { type Problem, Refusal } from "../formats/refusal";
import type { Manifest } from "../run/manifest";
import type { Role } from "../run/roles";

/** One answer to a question, as the keys of run.json that it sets. */
export interface Proposal {
  label: string;
  examples?: string[];
  change: Partial<Manifest>;
}

export interface Inquiry {
  text: string;
  /** The likeliest first. */
  proposals: Proposal[];
  /** Set where naming any other column for this role answers it too. */
  role?: Role;
}

/** A refusal that a change to run.json can lift. */
export class Doubt extends Refusal {
  constructor(
    problems: Problem | Problem[],
    readonly inquiry: Inquiry,
    total = 0,
  ) {
    super(problems, total);
  }
}

const LISTED_PLACES = 5;

/** Collects problems of one kind: a few places and a count. Only those that will be listed are worded. */
export class Problems {
  private readonly listed: Problem[] = [];
  private total = 0;

  add(word: () => Problem): void {
    if (this.total++ < LISTED_PLACES) this.listed.push(word());
  }

  refuse(ask?: () => Inquiry): void {
    if (this.total === 0) return;
    throw ask ? new Doubt(this.listed, ask(), this.total) : new Refusal(this.listed, this.total);
  }
}

/** `columns` and `values` are merged, and the lists `derive`, `asIs` and `ignore` are added to. */
export function changed(manifest: Manifest, change: Partial<Manifest>): Manifest {
  const { columns, values, derive, asIs, ignore } = change;
  return {
    ...manifest,
    ...change,
    ...(columns && { columns: { ...manifest.columns, ...columns } }),
    ...(values && { values: { ...manifest.values, ...values } }),
    ...(derive && { derive: [...(manifest.derive ?? []), ...derive] }),
    ...(asIs && { asIs: [...(manifest.asIs ?? []), ...asIs] }),
    ...(ignore && { ignore: [...(manifest.ignore ?? []), ...ignore] }),
  };
}
