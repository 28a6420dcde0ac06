import { UNDEFINED } from "../../report/format";
import type { CheckedClaim } from "../../verify/claims";
import { MonitorName } from "../shared/MonitorName";
import { Table } from "../shared/Table";

const METRICS: Record<CheckedClaim["metric"], string> = {
  auc: "ranking (AUC)",
  falseAlarmRate: "false-alarm rate",
  caughtRate: "caught rate",
  medianLead: "median lead",
};

function Subject({ claim: { monitor, metric, task } }: { claim: CheckedClaim }) {
  return (
    <>
      <MonitorName name={monitor} /> {METRICS[metric]}
      {task !== undefined && <span className="muted"> in {task}</span>}
    </>
  );
}

function Result({ claim: { reproduces, reason } }: { claim: CheckedClaim }) {
  if (reproduces) return <span className="tone-good">✓&nbsp;yes</span>;
  return (
    <>
      <strong className="tone-bad">✗&nbsp;no</strong> {reason}
    </>
  );
}

export function ClaimsTable({ claims }: { claims: CheckedClaim[] }) {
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
