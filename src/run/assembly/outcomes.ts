import { quote } from "../../formats/refusal";
import { askFor } from "../guesses/likely";
import type { Manifest } from "../manifest";
import { answer, Doubt, offering, Problems } from "../refused";
import { fileOf } from "../sheet";
import { flagOf } from "../words";
import { rowAt } from "./arrange";
import { type FlagReading, flagCourse, isPerStep, UNKNOWN } from "./flags";
import type { Roster } from "./roster";
import type { Timeline } from "./timeline";

export interface Outcomes {
  failed: Uint8Array;
  /** When success turned true for good; infinite where the log does not show that. */
  succeededAt: Float64Array;
}

type OutcomeRole = "success" | "failed";

function readingOf(role: OutcomeRole, manifest: Manifest, isFirst: boolean): FlagReading {
  const own = manifest.values?.[role];
  const means = (word: string, success: boolean) =>
    answer(`${quote(word)} means ${success ? "success" : "failure"}`, manifest, {
      values: { ...manifest.values, [role]: { ...own, [word]: success === (role === "success") } },
    });
  const unknown = {
    what: "a known outcome",
    remedy: 'Use true or false, 1 or 0, success or failure, or give its meaning under "values" in run.json.',
    ask: (word: string) => offering(means(word, true), means(word, false)),
  };
  return { meaning: (word) => flagOf(word, role, own), unknown: isFirst ? unknown : undefined };
}

export function refuseNoOutcome(sheets: Timeline["sheet"][]): void {
  if (sheets.some(({ roles }) => roles.success.length + roles.failed.length > 0)) return;
  const message = "No column says whether an episode was a success.";
  const remedy = 'Add a column "success", or name "success" or "failed" under "columns" in run.json.';
  throw new Doubt({ file: fileOf(sheets[0]), message, remedy }, askFor("success", sheets));
}

/** Every column that tells an outcome is read, and all must agree. */
export function readOutcomes(timelines: Timeline[], roster: Roster, manifest: Manifest): Outcomes {
  const { count } = roster.identities;
  const failed = new Uint8Array(count);
  const succeededAt = new Float64Array(count).fill(Number.POSITIVE_INFINITY);
  const toldBy = new Array<string | undefined>(count).fill(undefined);
  const [turning, disagreeing, untold] = [new Problems(), new Problems(), new Problems()];
  for (const timeline of timelines) {
    const { table, roles } = timeline.sheet;
    const columns = (["success", "failed"] as const).flatMap((role) => roles[role].map((column) => ({ role, column })));
    for (const [i, { role, column }] of columns.entries()) {
      const course = flagCourse(timeline, column, readingOf(role, manifest, i === 0));
      const latches = role === "success" && isPerStep(course);
      const teller = `${quote(column)} in ${fileOf(timeline.sheet)}`;
      const at = (place: number) => ({ ...table.locate(rowAt(timeline, place)), column });
      for (let e = 0; e < count; e++) {
        if (course.last[e] === UNKNOWN) continue;
        if (course.turnsBack[e] !== UNKNOWN && !manifest.outcomeFrom) {
          turning.add(() => ({
            ...at(course.turnsBack[e]),
            message: `In ${roster.label(e)} it turns from true back to false.`,
            remedy:
              'Set "outcomeFrom" in run.json to "last" or "any"; if these are two episodes, name what tells them apart.',
          }));
        }
        const raised = manifest.outcomeFrom === "any" ? course.firstTrue[e] !== UNKNOWN : course.last[e] === 1;
        const fails = Number(raised === (role === "failed"));
        if (toldBy[e] !== undefined && failed[e] !== fails) {
          disagreeing.add(() => ({
            ...at(timeline.start[e]),
            message: `It makes ${roster.label(e)} a ${fails ? "failure" : "success"}, and ${toldBy[e]} says otherwise.`,
            remedy: 'Correct one of them, or name the one that holds under "columns" in run.json.',
          }));
        }
        [failed[e], toldBy[e]] = [fails, toldBy[e] ?? teller];
        const turnedAt = timeline.time[course.trueForGood[e]];
        if (
          role === "success" &&
          (latches || course.turns[e] || course.turnsBack[e] !== UNKNOWN) &&
          turnedAt < succeededAt[e]
        )
          succeededAt[e] = turnedAt;
      }
    }
  }
  const outcomeFrom = (rule: "last" | "any", label: string) => answer(label, manifest, { outcomeFrom: rule });
  turning.refuse(() =>
    offering(outcomeFrom("last", "The last row decides"), outcomeFrom("any", "True at any time counts")),
  );
  disagreeing.refuse(() => ({
    role: "success",
    likely: [...new Set(timelines.flatMap(({ sheet }) => sheet.roles.success))],
    answers: [],
  }));
  for (let e = toldBy.indexOf(undefined); e >= 0; e = toldBy.indexOf(undefined, e + 1)) {
    const remedy = "Add its outcome, check that its ids are written alike in every file, or leave its rows out.";
    untold.add(() => ({ ...roster.locate(e), message: `There is no outcome for ${roster.label(e)}.`, remedy }));
  }
  untold.refuse();
  return { failed, succeededAt };
}
