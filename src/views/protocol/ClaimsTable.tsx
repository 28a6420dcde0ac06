import type { CheckedClaim } from "../../protocol/claims";
import { UNDEFINED } from "../../report/format";
import { MonitorName } from "../shared/MonitorName";
import { Table } from "../shared/Table";

const METRICS: Record<CheckedClaim["metric"], string> = {
  auc: "Ranking (AUC)",
  falseAlarmRate: "False-alarm rate",
  caughtRate: "Caught rate",
  medianLead: "Median lead",
};

function Result({ claim: { reproduces, reason } }: { claim: CheckedClaim }) {
  if (reproduces) return <span className="tone-good">✓ reproduces</span>;
  return (
    <>
      <strong className="tone-bad">✗ does not reproduce</strong> {reason}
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
        { header: "Monitor", cell: ({ monitor }) => <MonitorName name={monitor} /> },
        { header: "Figure", cell: ({ metric }) => METRICS[metric] },
        { header: "Task", cell: ({ task }) => task ?? "all tasks" },
        { header: "Claimed", numeric: true, cell: ({ value }) => value },
        { header: "Recomputed", numeric: true, cell: ({ shown }) => shown ?? UNDEFINED },
        { header: "Result", cell: (claim) => <Result claim={claim} /> },
      ]}
    />
  );
}
