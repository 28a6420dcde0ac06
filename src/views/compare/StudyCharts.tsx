import { candidateChart, orderChart, usualAndOurs } from "../../charts/descriptions/compare";
import type { Measure, StudyTable } from "../../study/table-types";
import { Figure } from "../figure/Figure";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { Section } from "../shared/Section";

const CHARTS_AT_ONCE = 4;

function Orders({ table }: { table: StudyTable }) {
  const { benchmarkNames } = table;
  const styleOf = useMonitorStyle();
  const page = usePage("Orders", benchmarkNames.length, CHARTS_AT_ONCE);
  const chartOf = (name: string) => {
    const methods = usualAndOurs(table, name);
    return (
      methods.length > 0 && (
        <Figure
          key={name}
          name={`Order on ${name}`}
          chart={orderChart(name, methods, styleOf)}
          saves={{ kind: "order", benchmark: name }}
        />
      )
    );
  };
  return (
    <Section
      title="How the order changes"
      lead="The usual figure also rewards knowing the task and the time. The ranking takes both out."
    >
      <div className="columns">{benchmarkNames.slice(page.from, page.to).map(chartOf)}</div>
      <Pager page={page} noun="Benchmarks" />
    </Section>
  );
}

function Candidates({ table: { benchmarks, benchmarkNames, methodNames } }: { table: StudyTable }) {
  const styleOf = useMonitorStyle();
  const curves = benchmarkNames.flatMap((benchmark) =>
    methodNames
      .filter((method) => Object.hasOwn(benchmarks[benchmark].curves, method))
      .map((method) => ({
        title: `${method} on ${benchmark}`,
        benchmark,
        method,
        curve: benchmarks[benchmark].curves[method],
      })),
  );
  const page = usePage("Candidates", curves.length, CHARTS_AT_ONCE);
  if (curves.length === 0) return null;
  return (
    <Section
      title="Candidates"
      lead="In each repeat, the candidate that ranks best on the calibration episodes is chosen, and only it is tested."
    >
      <div className="columns">
        {curves.slice(page.from, page.to).map(({ title, benchmark, method, curve }) => (
          <Figure
            key={title}
            chart={candidateChart(title, curve, styleOf(method))}
            saves={{ kind: "candidates", benchmark, method }}
          />
        ))}
      </div>
      <Pager page={page} noun="Curves" />
    </Section>
  );
}

/** What goes with the figure that the table shows. */
export function StudyCharts({ table, measure }: { table: StudyTable; measure: Measure }) {
  if (measure === "pooled") return <Orders table={table} />;
  return measure === "ranking" ? <Candidates table={table} /> : null;
}
