import { counted } from "../formats/counts";
import { UNDEFINED } from "../report/format";
import { describeTest } from "../report/primary-test";
import { describeExclusion, describeSettings, describeStatus, REWRITTEN } from "../report/provenance";
import type { Run } from "../run/run";
import { originOf } from "../study/heading";
import type { Study } from "../study/study";
import { type StudyVerification, verifyStudy } from "../verify/study";
import { type Verification, verifyRun } from "../verify/verify";
import { type Call, hasFlag } from "./call";
import { loadRunOrStudy } from "./read-study";
import { alignedTable, oneLine, print, warn } from "./terminal";

function verificationText(
  subject: Run | Study,
  { protocol, primary, claims, notices }: Verification | StudyVerification,
): string {
  const isRun = "episodes" in subject;
  const { lockedAt, openedAt, registration, mismatches, exclusions, settings } = protocol;
  const lines = [
    isRun ? `${subject.name} (${subject.manifest.origin ?? "logged"})` : `${subject.plan.name} (${originOf(subject)})`,
    `Protocol: ${describeStatus(protocol)}.`,
    ...mismatches.map((mismatch) => `  ${mismatch}`),
    ...exclusions.map((exclusion) => `  Excluded: ${describeExclusion(exclusion)}.`),
    lockedAt && openedAt && `Locked at ${lockedAt} and opened at ${openedAt}, as the files state.`,
    protocol.anonymous && REWRITTEN,
    registration && `The author's registration: ${registration}`,
    `Settings: ${describeSettings(settings, isRun && subject.sensors !== null)}.`,
    primary && describeTest(primary),
    ...notices.map(({ level, message }) => `${level === "warning" ? "Warning" : "Note"}: ${message}`),
    claims.length === 0 && `The ${isRun ? "run" : "study"} lists no claims.`,
  ].flatMap((line) => (line ? [oneLine(line)] : []));
  if (claims.length === 0) return lines.join("\n");
  const rows = claims.map((claim) => [
    "monitor" in claim ? claim.monitor : claim.method,
    claim.metric,
    "monitor" in claim ? (claim.task ?? "all tasks") : [claim.benchmark ?? "mean", claim.slice ?? []].flat().join(", "),
    claim.value,
    claim.shown ?? UNDEFINED,
    claim.reproduces ? "reproduces" : `DOES NOT REPRODUCE${claim.reason ? `: ${claim.reason}` : ""}`,
  ]);
  const header = [
    isRun ? "Monitor" : "Method",
    "Metric",
    isRun ? "Task" : "Benchmark",
    "Claimed",
    "Recomputed",
    "Result",
  ];
  return `${lines.join("\n")}\n\n${alignedTable({ header, rows })}`;
}

export async function verify(call: Call): Promise<void> {
  const subject = await loadRunOrStudy(call.paths, { onlyIfSaved: true });
  const verification = "episodes" in subject ? verifyRun(subject) : verifyStudy(subject);
  const { status } = verification.protocol;
  const failed = verification.claims.filter(({ reproduces }) => !reproduces).length;
  const wrongStatus = status === "mismatch" || (status !== "registered" && hasFlag(call, "require-registered"));
  const faults = [
    ...(wrongStatus ? [`the protocol status is ${status}`] : []),
    ...(failed > 0 ? [`${counted(failed, "claim")} did not reproduce`] : []),
  ];
  const verified = faults.length === 0;
  // Before printing, so that a closed pipe cannot turn a failure into a pass.
  if (!verified) process.exitCode = 1;
  if (hasFlag(call, "json")) print(JSON.stringify({ verified, ...verification }, null, 2));
  else print(verificationText(subject, verification));
  if (!verified) warn(`Not verified: ${faults.join(", and ")}.`);
}
