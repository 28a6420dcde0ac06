import { sum } from "../basics/arrays";
import { inParallel } from "../formats/in-parallel";
import { checkLimit } from "../formats/limits";
import type { Manifest } from "../run/manifest";
import type { Run } from "../run/run";
import { STUDY_FILE } from "../run/study-file";
import { placesIn } from "./plan";
import { isOpen, type Opened, type RunReader, SIDE_BY_SIDE } from "./reader";
import { BY_SPLIT } from "./slices";
import type { Answers, PlannedRun, Study, StudyPlan } from "./study";

export interface StudyRequest {
  answers?: Answers;
  /** As for a run: it came by a link with a digest, and opens in spite of a question. */
  published?: boolean;
  /** Gets the study so far, each time that a run has opened or been refused. */
  onRun?(study: Study, id: string): void;
}

/** What study.json says of all its runs holds for each, so that one opened on its own says the same. */
function asPartOf({ manifest }: StudyPlan, { id, labels }: PlannedRun, run: Run): Run {
  const { origin, protocolDigest, openedAt } = manifest;
  const stamped = (own: Manifest): Manifest => ({
    ...own,
    ...(origin === "simulated" && { origin }),
    ...(protocolDigest !== undefined && own.protocolDigest === undefined && { protocolDigest, openedAt }),
  });
  const isNamed = Object.keys(labels).length === 0 || id === "." || run.manifest.exported !== undefined;
  return {
    ...run,
    name: isNamed ? run.name : id,
    manifest: stamped(run.manifest),
    savedManifest: stamped(run.savedManifest),
  };
}

/** Reads the runs side by side. A run that is refused is named in the result, and the rest stay open. */
export async function loadRuns(
  reader: RunReader,
  plan: StudyPlan,
  { answers = {}, published, onRun }: StudyRequest,
): Promise<Study> {
  const by = plan.manifest.by === BY_SPLIT ? undefined : plan.manifest.by;
  const arrived = new Map<string, Opened>();
  // In the plan's order, so that nothing depends on which run came first.
  const soFar = (): Study => {
    const all = plan.runs.flatMap(({ id }) => (arrived.has(id) ? [[id, arrived.get(id) as Opened] as const] : []));
    return {
      plan,
      runs: new Map(all.flatMap(([id, opened]) => (isOpen(opened) ? [[id, opened]] : []))),
      refused: new Map(all.flatMap(([id, opened]) => (isOpen(opened) ? [] : [[id, opened]]))),
    };
  };
  const [placeOf, cited] = [placesIn(plan), plan.manifest.protocolDigest];
  let held = 0;
  await inParallel(plan.runs, SIDE_BY_SIDE, async (planned) => {
    const manifest = Object.hasOwn(answers, planned.id) ? answers[planned.id] : undefined;
    const opened = await reader.open(planned, { manifest, by, published, cited, study: placeOf(planned) });
    if (isOpen(opened)) held += sum(opened.monitors, ({ logged }) => logged.length);
    checkLimit("values", held, STUDY_FILE);
    arrived.set(planned.id, isOpen(opened) ? asPartOf(plan, planned, opened) : opened);
    onRun?.(soFar(), planned.id);
  });
  return soFar();
}
