import { UNDEFINED } from "../../report/format";
import type { CheckedClaim } from "../../verify/claims";
import type { StudyVerification } from "../../verify/study";
import { MonitorName } from "../shared/MonitorName";
import { Table } from "../shared/Table";

const METRICS: Record<CheckedClaim["metric"], string> = {
  auc: "ranking (AUC)",
  falseAlarmRate: "false-alarm rate",
  caughtRate: "caught rate",
  medianLead: "median lead",
};

/** Of a run's monitor, or of a study's cell. */
export type AnyClaim = CheckedClaim | StudyVerification["claims"][number];

function placeOf(claim: AnyClaim): string | undefined {
  if ("monitor" in claim) return claim.task && `in ${claim.task}`;
  return claim.benchmark ? `on ${[claim.benchmark, claim.slice].filter(Boolean).join(", ")}` : "over all benchmarks";
}

function Subject({ claim }: { claim: AnyClaim }) {
  return (
    <>
      <MonitorName name={"monitor" in claim ? claim.monitor : claim.method} /> {METRICS[claim.metric]}{" "}
      <span className="muted">{placeOf(claim)}</span>
    </>
  );
}

function Result({ claim: { reproduces, reason } }: { claim: AnyClaim }) {
  if (reproduces) return <span className="tone-good">✓&nbsp;yes</span>;
  return (
    <>
      <strong className="tone-bad">✗&nbsp;no</strong> {reason}
    </>
  );
}

export function ClaimsTable({ claims }: { claims: AnyClaim[] }) {
  return (
    <Table
      label="Claims"
      rows={claims}
      rowKey={(_, index) => index}
      columns={[
        { header: "Figure", cell: (claim) => <Subject claim={claim} /> },
        { header: "Claimed", numeric: true, cell: ({ value }) => value },
        { header: "Recomputed", numeric: true, cell: ({ shown }) => shown ?? UNDEFINED },
        { header: "Agrees", cell: (claim) => <Result claim={claim} /> },
      ]}
    />
  );
}
