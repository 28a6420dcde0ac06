import type { ReactNode } from "react";
import { formatCount } from "../../formats/counts";
import { formatNumber } from "../../report/format";
import type { TaskTally } from "../../run/tally";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Count } from "../shared/Count";
import { Section } from "../shared/Section";
import { Table } from "../shared/Table";

const countOf =
  (outcome: "successes" | "failures") =>
  (row: TaskTally): ReactNode => (
    <Count show={row.split === "test" ? outcome : row.split} task={row.task}>
      {formatCount(row[outcome])}
    </Count>
  );

export function EpisodeCounts() {
  const { timeUnit } = useRun();
  const { data = [] } = useQuery("tally");
  return (
    <Section title="Episodes" lead="By task and outcome, as they were read and before any filter.">
      <div className="card">
        <Table
          label="Episodes by task and outcome"
          rows={data}
          rowKey={({ task, split }) => `${split} ${task}`}
          columns={[
            {
              header: "Task",
              sortBy: ({ task }) => task,
              cell: ({ task, title }) => (
                <>
                  {task} <span className="muted">{title}</span>
                </>
              ),
            },
            { header: "Split", cell: ({ split }) => split, sortBy: ({ split }) => split },
            { header: "Successes", numeric: true, cell: countOf("successes"), sortBy: ({ successes }) => successes },
            { header: "Failures", numeric: true, cell: countOf("failures"), sortBy: ({ failures }) => failures },
            {
              header: timeUnit ? `Ends (${timeUnit})` : "Ends",
              numeric: true,
              cell: ({ ends }) => ends.map(formatNumber).join(" to "),
            },
          ]}
        />
      </div>
    </Section>
  );
}
