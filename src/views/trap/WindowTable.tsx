import type { RankingWindow } from "../../metrics/settings";
import { formatFigure } from "../../report/format";
import type { WindowFigures } from "../../report/trap/windows";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { MonitorName } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { type Column, Table } from "../shared/Table";
import { Term } from "../shared/Term";

const USUAL = new Map<RankingWindow, string>([
  ["shortest-success", "the default"],
  ["matched-pairs", "each pair's shorter end"],
  ["shortest-episode", "SAFE's, if pooled"],
  ["fraction:0.25", "ActProbe's, if pooled"],
  ["whole", "the trap"],
]);

function Heading({ name, inForce }: { name: RankingWindow; inForce: boolean }) {
  return (
    <>
      <strong>{name}</strong> {inForce && <span className="badge">in force</span>}
      <div>{USUAL.get(name) ?? "yours"}</div>
    </>
  );
}

export function WindowTable({ monitors }: { monitors: string[] }) {
  const inForce = useStore((state) => state.settings.window);
  const windows = [...new Set([...USUAL.keys(), inForce])];
  const { data, argument } = useQuery("windowTable", { monitors, windows });
  const columns: Column<{ monitor: string; figures: WindowFigures[] }>[] = [
    { header: "Monitor", cell: ({ monitor }) => <MonitorName name={monitor} /> },
    ...(argument?.windows ?? []).map((name, at) => ({
      header: <Heading name={name} inForce={name === inForce} />,
      numeric: true,
      cell: ({ figures }: { figures: WindowFigures[] }) => (
        <>
          <strong>{formatFigure(figures[at].within)}</strong>
          {figures[at].pooled !== null && <span className="muted"> ({formatFigure(figures[at].pooled)})</span>}
        </>
      ),
    })),
  ];
  return (
    <div className="stack">
      <p className="muted">
        Each monitor's AUC under each <Term name="window" />, within task, and in brackets with all tasks pooled.
        Matched pairs have no pooled figure.
      </p>
      {data ? (
        <Table label="AUC under each window" rows={data} rowKey={({ monitor }) => monitor} columns={columns} />
      ) : (
        <Pending />
      )}
    </div>
  );
}
