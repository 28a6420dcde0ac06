import { compareNames, groupBy, mean, unique } from "../basics/arrays";
import { quote, Refusal } from "../formats/refusal";
import { cohortOf } from "../metrics/cohort";
import { meanAuc, placementsOf } from "../metrics/ranking";
import { scorerOf } from "../metrics/scorer";
import type { RankingSettings } from "../metrics/settings";
import type { Run } from "../run/run";
import type { Entry } from "./layout";
import { BY_SPLIT, CALIBRATION_SLICE, sliceOf } from "./slices";
import type { Study } from "./study";
import type { CandidateCurve } from "./table-types";

const TIE = 1e-12;

/** Under the calibration episodes' own cutoffs. No filter moves it, just as none moves a threshold. */
function calibrationAuc(run: Run, monitor: string, { window, weighting }: RankingSettings): number | null {
  const calibration = sliceOf(run, { by: BY_SPLIT, value: CALIBRATION_SLICE });
  if (!calibration) return null;
  const cohort = cohortOf(calibration, { tasks: [], streams: [] });
  return cohort.ranked.length > 0
    ? meanAuc(placementsOf(scorerOf(calibration, monitor), cohort, window), weighting)
    : null;
}

function refuseChoice({ run, method }: Entry): never {
  throw new Refusal({
    file: run,
    message: `There is no honest choice among the candidates of ${quote(method)}: no task has both a calibration failure and a calibration success, and a choice made on the test episodes would flatter it.`,
    remedy: "Log calibration episodes with failures among them, or keep only the candidate that you chose beforehand.",
  });
}

export interface Choice {
  /** One for each repeat. Only these are tested. */
  chosen: Entry[];
  /** Null where no repeat has several candidates. */
  curve: CandidateCurve | null;
}

/** The entries are one cell's, in reading order, so the first by name wins a tie. */
export function choose({ runs }: Study, entries: Entry[], settings: RankingSettings): Choice {
  const groups = [...groupBy(entries, ({ repeat }) => repeat).values()];
  if (groups.length === entries.length) return { chosen: entries, curve: null };
  const candidates = unique(entries.map(({ candidate }) => candidate ?? "")).sort(compareNames);
  const choices = groups.map((rivals) => {
    const aucs = rivals.map(
      (entry) => calibrationAuc(runs.get(entry.run) as Run, entry.monitor, settings) ?? refuseChoice(entry),
    );
    const best = Math.max(...aucs);
    return {
      entry: rivals[aucs.findIndex((auc) => auc >= best - TIE)],
      aucs: candidates.map(
        (name): number | null => aucs[rivals.findIndex((own) => (own.candidate ?? "") === name)] ?? null,
      ),
    };
  });
  const meanAt = (c: number): number | null => {
    const aucs = choices.flatMap((choice) => choice.aucs[c] ?? []);
    return aucs.length === choices.length ? mean(aucs) : null;
  };
  return {
    chosen: choices.map(({ entry }) => entry),
    curve: {
      candidates,
      mean: candidates.map((_, c) => meanAt(c)),
      repeats: choices.map(({ entry, aucs }) => ({ repeat: entry.repeat, aucs, chosen: entry.candidate ?? "" })),
    },
  };
}
