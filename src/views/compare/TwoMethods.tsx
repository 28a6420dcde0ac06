import { slug } from "../../export/text";
import { TIMER } from "../../run/run";
import { useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Empty } from "../shared/Empty";
import { SelectField } from "../shared/Fields";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { TargetField } from "../shared/TargetField";
import { ComparisonTables } from "./ComparisonTables";
import { Disagreements } from "./Disagreements";
import { ForPaper } from "./ForPaper";
import { TaskDifferences } from "./TaskDifferences";

function Comparison({ first, second, isStudy }: { first: string; second: string; isStudy: boolean }) {
  const { select } = useWorkspace();
  const chosen = useStore(({ selection }) => selection.benchmark);
  const { data } = useQuery("twoMethods", { first, second });
  const paper = useQuery("twoMethods", { first, second, blind: useStore(({ blind }) => blind) ?? undefined });
  if (!data) return <Pending height={400} />;
  const { comparison, answer, grids, notes } = data;
  const { benchmarks, benchmarkNames, notices } = comparison;
  const saved = paper.data?.comparison;
  const shown = benchmarks.find(({ benchmark }) => benchmark === chosen) ?? benchmarks[0];
  const choice = benchmarks.length > 1 && (
    <SelectField
      label="Benchmark"
      value={shown.benchmark}
      options={benchmarkNames}
      onChange={(benchmark) => select({ benchmark, episode: undefined, page: undefined })}
    />
  );
  return (
    <>
      <section className="card stack study-table" aria-label="The two compared">
        <div className="row study-tools">
          <p className="compare-answer follows-settings" data-testid="comparison">
            {answer}
          </p>
          <ForPaper
            noun="comparison"
            stem={slug(`${saved?.name} ${saved?.first} against ${saved?.second}`)}
            texts={paper.stale ? undefined : paper.data?.texts}
          />
        </div>
        <div className="paper">
          <ComparisonTables comparison={comparison} grids={grids} />
          <p className="muted paper-notes follows-settings">{notes.join(" ")}</p>
        </div>
      </section>
      {/* A study's other warnings stand under its table. */}
      <Notices notices={notices.filter(({ code }) => !isStudy || code === "missing")} />
      {shown.ranking && shown.tasks.length > 0 && (
        <Section title="Task by task" lead="A task's p allows for the number of tasks." actions={choice}>
          <TaskDifferences two={comparison} shown={shown} />
        </Section>
      )}
      <div className="disagreement-list">
        <Section
          title="Where they disagree"
          lead="Failures that only one catches, and successes on which only one raises a false alarm."
          actions={choice}
        >
          <Disagreements two={comparison} shown={shown} />
        </Section>
      </div>
    </>
  );
}

/** Two methods of a study, or two monitors of a run. */
export function TwoMethods() {
  const workspace = useWorkspace();
  const isStudy = useStore((state) => state.study !== null);
  const names = useStore(({ study, run }) => study?.methods ?? run?.monitors) ?? [];
  const first = useStore(({ monitor, selection }) => (isStudy ? (selection.method ?? names[0]) : monitor));
  const versus = useStore(({ selection }) => selection.versus);
  const others = names.filter((name) => name !== first);
  if (others.length === 0) {
    return <Empty title="There is only the timer">Add a monitor's scores to compare it with.</Empty>;
  }
  const second = others.find((name) => name === versus) ?? others.find((name) => name !== TIMER) ?? TIMER;
  const choose = (one: string, other: string): void => {
    const selection = { ...workspace.state.selection, versus: other, episode: undefined, page: undefined };
    workspace.set(isStudy ? { selection: { ...selection, method: one } } : { selection, monitor: one });
  };
  const choices = (
    <>
      <SelectField
        label="Compare"
        value={first}
        options={names}
        onChange={(name) => choose(name, name === second ? first : second)}
      />
      <SelectField label="Against" value={second} options={others} onChange={(name) => choose(first, name)} />
    </>
  );
  return (
    <>
      {isStudy ? (
        <Section title="Two methods" actions={choices} />
      ) : (
        <div className="row">
          {choices}
          <TargetField />
        </div>
      )}
      <Comparison first={first} second={second} isStudy={isStudy} />
    </>
  );
}
