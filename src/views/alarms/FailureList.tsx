import { memo } from "react";
import type { failureLeads } from "../../report/alarm-curves/leads";
import { kindLabel } from "../../report/episode-filters";
import { formatLead, withUnit } from "../../report/format";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Fold } from "../shared/Fold";
import { type Column, Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";
import { ViewLink } from "../shared/ViewLink";

type Row = ReturnType<typeof failureLeads>[number];

function Rows({ monitor }: { monitor: string }) {
  const { timeUnit, streams } = useRun();
  const rows = useQuery("failureLeads", monitor).data;
  const text = (header: string, read: (row: Row) => string): Column<Row> => ({
    header,
    cell: (row) => <bdi>{read(row)}</bdi>,
    sortBy: read,
  });
  const time = (label: string, field: "onset" | "alarm" | "lead"): Column<Row> => ({
    header: withUnit(label, timeUnit),
    numeric: true,
    cell: (row) => (Number.isNaN(row[field]) ? "none" : formatLead(row[field])),
    sortBy: (row) => (Number.isFinite(row[field]) ? row[field] : null),
  });
  const columns: Column<Row>[] = [
    { header: "Task", cell: ({ key }) => <TaskName name={key.task} />, sortBy: ({ key }) => key.task },
    ...(streams.length > 1 ? [text("Stream", ({ key }) => key.stream)] : []),
    {
      header: "Episode",
      cell: ({ key }) => (
        <ViewLink view="episodes" selection={{ show: "onsets", episode: key }}>
          <bdi>{key.episode}</bdi>
        </ViewLink>
      ),
    },
    text("Kind", ({ kind }) => kindLabel(kind ?? "unclassified")),
    text("Origin", ({ origin }) => origin ?? ""),
    text("Warning", ({ warning }) => warning),
    time("Onset", "onset"),
    time("First alarm", "alarm"),
    time("Lead", "lead"),
  ];
  return rows && <Table label="Each failure's lead" rows={rows} rowKey={(_, index) => index} columns={columns} />;
}

export const FailureList = memo(function FailureList({ monitor }: { monitor: string }) {
  return (
    <Fold name="Failures" summary="Each failure's onset, alarm and lead">
      <Rows monitor={monitor} />
    </Fold>
  );
});
