import { Refusal } from "../formats/refusal";
import { RefusedRun } from "../run/refused";
import type { Run } from "../run/run";
import { STUDY_FORMAT, type StudyManifest } from "../run/study-file";
import { compareMethods } from "../study/comparison";
import type { MethodComparison } from "../study/comparison-types";
import type { Study } from "../study/study";
import { studyTable } from "../study/table";
import type { StudyTable } from "../study/table-types";
import {
  type ListedEpisodes,
  listEpisodes,
  listMethods,
  type NamedMethods,
  twoMethodsIn,
  wishesToCompare,
} from "./compare";
import { runOrStudyOf, studyOf, type Wishes } from "./open";
import type { Mapping, SettingOptions } from "./options";
import { type Read, withSource } from "./reading";
import { type Noting, RefusedInput } from "./refused-input";
import { studySettingsWith } from "./settings";
import type { Source } from "./source";

/** The mapping holds for each of the study's runs. */
export interface StudyOptions extends SettingOptions, Mapping, Noting {
  /** Takes the place of study.json. Without `runs`, all the files are one run, such as a long table. */
  study?: Partial<Omit<StudyManifest, "$schema" | "exported">>;
}

export interface CompareOptions extends StudyOptions, NamedMethods {
  /** Adds `disagreements`: the episodes that only one gets right. */
  episodes?: boolean;
}

function wishesFor({ reading }: Read, { study, onNote }: StudyOptions): Wishes {
  return {
    reading,
    labels: study && { format: STUDY_FORMAT, runs: ["."], ...study },
    onProposal: ({ format: _, ...labels }) =>
      onNote?.(
        `Labels were proposed from the names. To keep or correct them, pass as "study": ${JSON.stringify(labels)}`,
      ),
  };
}

/** A study stands while any run opens. The others are noted, and marked in its cells. */
function noteRefused({ runs, refused }: Study, options: StudyOptions): void {
  const named = [...refused].map(([id, own]) => {
    const heading = { message: `The run ${id} was refused.`, remedy: "" };
    return { ...own, problems: [heading, ...own.problems] };
  });
  if (runs.size === 0) throw new RefusedRun(named.find(({ question }) => question?.answers.length) ?? named[0]);
  for (const own of named.map((one) => new RefusedInput(one, options))) options.onNote?.(own.message, own);
}

/** The files as the page would open them. */
export async function runOrStudyIn(read: Read, options: StudyOptions): Promise<Run | Study> {
  const found = await runOrStudyOf(read.files, wishesFor(read, options));
  if ("plan" in found) noteRefused(found, options);
  return found;
}

/** Methods by benchmarks, as means over seeds: what `timertrap table --json` prints. One run is a study too. */
export function table(
  source: Source,
  all: StudyOptions & {
    /** Slices the episodes by this column, or by "split". */
    by?: string;
  } = {},
): Promise<StudyTable> {
  const { study: _, onNote: __, by, ...options } = all;
  return withSource(source, options, async (read) => {
    const study = await studyOf(read.files, { ...wishesFor(read, all), by, changes: read.changes });
    noteRefused(study, all);
    return structuredClone(studyTable(study, studySettingsWith(study, read.changes)));
  });
}

/** One method or monitor against another: what `timertrap compare --json` prints. */
export function compare(
  source: Source,
  all: CompareOptions = {},
): Promise<MethodComparison & { disagreements?: ListedEpisodes[] }> {
  const { study: _, onNote: __, method, against, episodes, ...options } = all;
  return withSource(source, options, async (read) => {
    const study = await studyOf(read.files, { ...wishesFor(read, all), ...wishesToCompare(all) });
    noteRefused(study, all);
    const two = twoMethodsIn(study, { method, against });
    if (!two) {
      const remedy = `Pass two as "method" and "against", among ${listMethods(study)}.`;
      throw new Refusal({ message: "There are more than two methods.", remedy });
    }
    const settings = studySettingsWith(study, read.changes);
    const comparison = compareMethods(study, settings, two);
    return structuredClone({
      ...comparison,
      ...(episodes && { disagreements: listEpisodes(study, settings, comparison) }),
    });
  });
}
