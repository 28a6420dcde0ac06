import { formatCount } from "../../formats/counts";
import {
  formatDifference,
  formatFigure,
  formatInterval,
  formatP,
  NOT_ADJUSTED,
  qualifyComparison,
} from "../../report/format";
import type { PairwiseRow } from "../../report/trap/pairwise";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { SelectField } from "../shared/Fields";
import { MonitorName } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";
import { Term } from "../shared/Term";

function columnsFor(monitors: string[], againstChance: boolean): Column<PairwiseRow>[] {
  const count = (show: "failures" | "successes") => (row: PairwiseRow) =>
    // The overall row leaves out unranked tasks, which no list of episodes does.
    row.task === null ? (
      formatCount(row[show])
    ) : (
      <Count show={show} task={row.task}>
        {formatCount(row[show])}
      </Count>
    );
  return [
    {
      header: "Task",
      cell: ({ task }) => (task === null ? <strong>All ranked tasks</strong> : <TaskName name={task} />),
    },
    { header: "Failures", numeric: true, cell: count("failures") },
    { header: "Successes", numeric: true, cell: count("successes") },
    ...monitors.map((name, at) => ({
      header: at === 1 && againstChance ? "Chance" : <MonitorName name={name} />,
      numeric: true,
      cell: ({ aucs }: PairwiseRow) => formatFigure(aucs[at]),
    })),
    { header: "Difference", numeric: true, cell: (row) => <strong>{formatDifference(row.difference)}</strong> },
    {
      header: <Term name="interval" />,
      numeric: true,
      cell: ({ interval }) =>
        interval ? formatInterval(interval, formatDifference) : <span className="muted">too few episodes</span>,
    },
    { header: <Term name="holm">Holm p</Term>, numeric: true, cell: ({ pHolm }) => formatP(pHolm) },
  ];
}

export function Pairwise() {
  const { select, selectMonitor } = useWorkspace();
  const { monitors } = useRun();
  const first = useStore((state) => state.monitor);
  const versus = useStore((state) => state.selection.versus);
  const others = monitors.filter((name) => name !== first);
  const second = others.find((name) => name === versus) ?? others[others.length - 1];
  const { data: rows, argument } = useQuery("pairwise", { first, second });
  const choices = (
    <>
      <SelectField label="Compare" value={first} options={monitors} onChange={selectMonitor} />
      <SelectField label="Against" value={second} options={others} onChange={(name) => select({ versus: name })} />
    </>
  );
  const lead =
    "The difference between two rankings on the same episodes. The overall p allows for every monitor that could be " +
    "held against the second, and a task's p for all the tasks.";
  return (
    <Section title="Two monitors, paired" lead={lead} actions={choices}>
      {rows && argument ? (
        <>
          <Table
            label="Two monitors compared"
            rows={rows}
            rowKey={(_, index) => index}
            columns={columnsFor([argument.first, argument.second], rows[0]?.againstChance)}
          />
          <p className="muted">
            {[
              ...qualifyComparison(rows[0] ?? null),
              rows[0]?.registered ? `${argument.first}: ${NOT_ADJUSTED}` : "",
              rows.find(({ reason }) => reason)?.reason,
            ].join(" ")}
          </p>
        </>
      ) : (
        <Pending />
      )}
    </Section>
  );
}
