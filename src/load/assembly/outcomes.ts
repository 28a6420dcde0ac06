import { indicesWhere } from "../../basics/arrays";
import { quote } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { ROLE_QUESTIONS } from "../../run/roles";
import { flagOf } from "../../run/words";
import { type Inquiry, Problems, type Proposal } from "../doubt";
import { type FlagReading, flagCourse, isPerStep, UNKNOWN } from "../mapping/flags";
import { naming } from "../mapping/likely";
import { fileOf } from "../mapping/mapped-table";
import type { Timeline } from "../mapping/timeline";
import { rowAt } from "../rows";
import type { EpisodeIndex } from "./episode-index";
import { lastInLog, leaveOut } from "./unfinished";

export interface Outcomes {
  failed: Uint8Array;
  /** When success turned true for good; infinite where the log does not show that. */
  succeededAt: Float64Array;
  /** Episodes whose outcome no table tells, where run.json or an exclusion leaves those out. They count as failed until then. */
  untold: number[];
}

type OutcomeRole = "success" | "failed";

function readingOf(role: OutcomeRole, manifest: Manifest, isFirst: boolean): FlagReading {
  const own = manifest.values?.[role];
  const means = (word: string, success: boolean): Proposal => ({
    label: `${quote(word)} means ${success ? "success" : "failure"}`,
    change: { values: { [role]: { ...own, [word]: success === (role === "success") } } },
  });
  const unknown = {
    what: "a known outcome",
    remedy: 'Use true or false, 1 or 0, success or failure, or give its meaning under "values" in run.json.',
    ask: (word: string): Inquiry => {
      const soundsGood = /succ|ok|done|good|won|goal|complet|solved/i.test(word) && !/^(?:un|in|no)/i.test(word);
      return { text: `What does ${quote(word)} mean?`, proposals: [means(word, soundsGood), means(word, !soundsGood)] };
    },
  };
  return { meaning: (word) => flagOf(word, role, own), unknown: isFirst ? unknown : undefined };
}

const TURNING_BACK: Inquiry = {
  text: "In some episodes the outcome turns true and then false again. Which counts?",
  proposals: [
    { label: "The last row decides", change: { outcomeFrom: "last" } },
    { label: "True at any time counts", change: { outcomeFrom: "any" } },
  ],
};

function askWhichOutcome(timelines: Timeline[]): Inquiry {
  const proposals = timelines.flatMap(({ log: { roles, table } }) =>
    [...roles.success, ...roles.failed].map((name) => naming("success", name, table)),
  );
  const distinct = [...new Map(proposals.map((proposal) => [proposal.label, proposal])).values()];
  return { text: ROLE_QUESTIONS.success, role: "success", proposals: distinct.length > 1 ? distinct : [] };
}

/** A loop that logs the outcome last leaves none for the episodes that it broke off in. */
function refuseUntold(untold: number[], timelines: Timeline[], index: EpisodeIndex): void {
  const problems = new Problems();
  const remedy =
    "Add its outcome, check that its ids are written alike in every file, or declare it in exclusions.csv.";
  for (const e of untold) {
    problems.add(() => ({ ...index.locate(e), message: `There is no outcome for ${index.label(e)}.`, remedy }));
  }
  problems.refuse(() => {
    const brokeOff = untold.length * 2 < index.identities.count && untold.every(lastInLog(timelines, index.identities));
    const text = "The log ends in episodes with no outcome. Leave them out?";
    return { text, proposals: brokeOff ? [leaveOut(untold)] : [] };
  });
}

/** Every column that tells an outcome is read, and all must agree. */
export function readOutcomes(
  timelines: Timeline[],
  index: EpisodeIndex,
  manifest: Manifest,
  excluded: number[],
): Outcomes {
  const { count } = index.identities;
  const failed = new Uint8Array(count);
  const succeededAt = new Float64Array(count).fill(Number.POSITIVE_INFINITY);
  const toldBy = new Array<string | undefined>(count).fill(undefined);
  const [turning, disagreeing] = [new Problems(), new Problems()];
  for (const timeline of timelines) {
    const { table, roles } = timeline.log;
    const columns = (["success", "failed"] as const).flatMap((role) => roles[role].map((column) => ({ role, column })));
    for (const [i, { role, column }] of columns.entries()) {
      const course = flagCourse(timeline, column, readingOf(role, manifest, i === 0));
      const latches = role === "success" && isPerStep(course);
      const teller = `${quote(column)} in ${fileOf(timeline.log)}`;
      const at = (place: number) => ({ ...table.locate(rowAt(timeline, place)), column });
      for (let e = 0; e < count; e++) {
        if (course.last[e] === UNKNOWN) continue;
        if (course.turnsBack[e] !== UNKNOWN && !manifest.outcomeFrom) {
          turning.add(() => ({
            ...at(course.turnsBack[e]),
            message: `In ${index.label(e)} it turns from true back to false.`,
            remedy:
              'Set "outcomeFrom" in run.json to "last" or "any"; if these are two episodes, name what tells them apart.',
          }));
        }
        const raised = manifest.outcomeFrom === "any" ? course.firstTrue[e] !== UNKNOWN : course.last[e] === 1;
        const fails = Number(raised === (role === "failed"));
        if (toldBy[e] !== undefined && failed[e] !== fails) {
          disagreeing.add(() => ({
            ...at(timeline.start[e]),
            message: `It makes ${index.label(e)} a ${fails ? "failure" : "success"}, and ${toldBy[e]} says otherwise.`,
            remedy: 'Correct one of them, or name the one that holds under "columns" in run.json.',
          }));
        }
        failed[e] = fails;
        toldBy[e] ??= teller;
        const isMoment = latches || course.turns[e] || course.turnsBack[e] !== UNKNOWN;
        if (role !== "success" || !isMoment || course.trueForGood[e] === UNKNOWN) continue;
        const turnedAt = timeline.time[course.trueForGood[e]];
        if (turnedAt < succeededAt[e]) succeededAt[e] = turnedAt;
      }
    }
  }
  turning.refuse(() => TURNING_BACK);
  disagreeing.refuse(() => askWhichOutcome(timelines));
  const untold = indicesWhere(toldBy.length, (e) => toldBy[e] === undefined);
  const isExcused = new Set(excluded);
  if (!manifest.dropUnfinished)
    refuseUntold(
      untold.filter((e) => !isExcused.has(e)),
      timelines,
      index,
    );
  for (const e of untold) failed[e] = 1;
  return { failed, succeededAt, untold };
}
