import { ownSettings, protocolOf } from "../protocol/settings-of";
import { describeReach } from "../report/answer";
import { describeClaims } from "../report/claims";
import { otherWindows } from "../report/other-windows";
import type { Report, Statement } from "../report/report-types";
import { warnings } from "../report/tables";
import { ANSWERS } from "../run/notice";
import type { Run } from "../run/run";
import { checkClaims } from "./claims";
import { describePrimaryTest } from "./verify";

/** What stands under the answer whatever the settings. Each is a sentence, or null where there is nothing to say. */
export interface Grounds {
  primary: string | null;
  claims: string | null;
  answers: string | null;
}

export function grounds(run: Run): Grounds {
  return {
    primary: describePrimaryTest(run),
    claims: describeClaims(checkClaims(run, ownSettings(run))),
    answers: run.notices.find(({ code }) => code === ANSWERS)?.message ?? null,
  };
}

/** What opens a report: one monitor's answer, and the lines under it. By default that of the primary test, or the first. */
export function opening(run: Run, report: Report, chosen?: string | null): { answer: Statement[]; under: string[] } {
  const wanted = [chosen, protocolOf(run)?.primary?.monitor].find((name) => name && report.monitorNames.includes(name));
  const monitor = wanted ?? report.monitorNames[0];
  const { primary, claims, answers } = grounds(run);
  const reach = describeReach(report.protocol, monitor);
  return {
    answer: report.monitors[monitor].answer,
    under: [reach, otherWindows(run, report.settings, monitor), primary, claims, answers, ...warnings(report)].filter(
      (line) => line !== null,
    ),
  };
}
