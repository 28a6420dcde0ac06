import { listSome } from "../basics/arrays";
import { quote } from "../formats/refusal";
import { ownSettings, protocolSettings } from "../protocol/settings-of";
import { note } from "../run/notice";
import type { StudyClaim } from "../run/study-file";
import { studyPrimaryTest } from "../study/primary";
import { protocolOfPlan } from "../study/settings";
import { loneRunOf, type Study } from "../study/study";
import { studyTable } from "../study/table";
import type { StudyTable } from "../study/table-types";
import { type Check, checked, type Recomputed } from "./claims";
import type { Verification } from "./verify";

/** Everything here is under the protocol's own settings, whatever the view's. */
export interface StudyVerification extends Omit<Verification, "claims"> {
  claims: (StudyClaim & Check)[];
}

function recompute({ benchmarks, mean }: StudyTable, { method, benchmark, slice, metric }: StudyClaim): Recomputed {
  if (!Object.hasOwn(mean, method)) return [null, `The study has no method ${quote(method)}.`];
  if (benchmark === undefined) {
    if (slice !== undefined) return [null, "A slice has no mean over benchmarks. Name its benchmark."];
    if (mean[method].incomplete) return [null, "A cell of the mean lacks a repeat."];
    return [mean[method].figures[metric], "There is no mean: a benchmark lacks this figure, or it is a time."];
  }
  if (!Object.hasOwn(benchmarks, benchmark)) return [null, `The study has no benchmark ${quote(benchmark)}.`];
  const whole = benchmarks[benchmark];
  if (slice !== undefined && !Object.hasOwn(whole.slices, slice))
    return [null, `The benchmark has no slice ${quote(slice)}.`];
  const cell = (slice === undefined ? whole : whole.slices[slice]).methods[method];
  if (cell.missing.length > 0) return [null, `The cell lacks ${cell.missing.join(", ")}.`];
  return [
    cell.figures[metric]?.mean ?? null,
    (metric === "auc" || cell.repeats === 0 ? cell.reason : null) ?? "A repeat lacks this figure.",
  ];
}

export function verifyStudy(study: Study): StudyVerification {
  const lone = loneRunOf(study);
  const table = studyTable(study, lone ? ownSettings(lone) : protocolSettings(protocolOfPlan(study.plan)));
  const claiming = [...study.runs].filter(([, run]) => run.savedManifest.claims?.length).map(([id]) => id);
  return {
    protocol: table.protocol,
    primary: studyPrimaryTest(study),
    claims: (study.plan.manifest.claims ?? []).map((claim) => checked(claim, recompute(table, claim))),
    notices: [
      ...table.notices,
      ...(claiming.length > 0
        ? [
            note(
              "claims-of-runs",
              `Claims in the run.json of ${listSome(claiming, 3)} were not checked. Verify each on its own.`,
            ),
          ]
        : []),
    ],
  };
}
