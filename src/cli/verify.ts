import { counted } from "../formats/counts";
import { UNDEFINED } from "../report/format";
import { describeSettings, describeStatus } from "../report/provenance";
import type { Run } from "../run/run";
import { describePrimaryTest, type Verification, verifyRun } from "../verify/verify";
import { type Call, hasFlag } from "./call";
import { loadPaths } from "./read-paths";
import { alignedTable, oneLine, print, warn } from "./terminal";

function verificationText(run: Run, { protocol, claims, notices }: Verification): string {
  const { lockedAt, openedAt, registration, mismatches, settings } = protocol;
  const lines = [
    `${run.name} (${run.manifest.origin ?? "logged"})`,
    `Protocol: ${describeStatus(protocol)}.`,
    ...mismatches.map((mismatch) => `  ${mismatch}`),
    lockedAt && openedAt && `Locked at ${lockedAt} and opened at ${openedAt}, as the files state.`,
    registration && `The author's registration: ${registration}`,
    `Settings: ${describeSettings(settings, run.sensors !== null)}.`,
    describePrimaryTest(run),
    ...notices.map(({ level, message }) => `${level === "warning" ? "Warning" : "Note"}: ${message}`),
    claims.length === 0 && "The run lists no claims.",
  ].flatMap((line) => (line ? [oneLine(line)] : []));
  if (claims.length === 0) return lines.join("\n");
  const rows = claims.map(({ monitor, metric, task, value, shown, reproduces, reason }) => [
    monitor,
    metric,
    task ?? "all tasks",
    value,
    shown ?? UNDEFINED,
    reproduces ? "reproduces" : `DOES NOT REPRODUCE${reason ? `: ${reason}` : ""}`,
  ]);
  const header = ["Monitor", "Metric", "Task", "Claimed", "Recomputed", "Result"];
  return `${lines.join("\n")}\n\n${alignedTable({ header, rows })}`;
}

export async function verify(call: Call): Promise<void> {
  const run = await loadPaths(call.paths);
  const verification = verifyRun(run);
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
  else print(verificationText(run, verification));
  if (!verified) warn(`Not verified: ${faults.join(", and ")}.`);
}
