import { counted, formatCount } from "../../formats/counts";
import { TIMER } from "../../run/run";
import { useStore, useStudy, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import type { Source } from "../../study/table-types";
import { SelectField } from "../shared/Fields";
import { TargetField } from "../shared/TargetField";
import { ViewLink } from "../shared/ViewLink";
import { NameFilter } from "./NameFilter";
import { RunLine } from "./RunLine";
import { MethodMenu } from "./SettingsBar";
import "./StudyBar.css";

/** More repeats than this are a list to choose from. */
const LINKED_REPEATS = 10;

/** The study's line and its settings, which stand where a run's do. */
export function StudyBar() {
  const { plan, runs, complete, origin, methods, benchmarks, changes, hasCalibration, allTasks, allStreams } =
    useStudy();
  const { tasks, streams } = useStore((state) => state.settings);
  const hasDraft = useStore((state) => state.labelsDraft !== null);
  const protocol = useQuery("studyStatus").data;
  const open = runs.filter(({ state }) => state === "open").length;
  const marks = [
    changes.labels !== undefined && "labels changed",
    hasDraft && "labels not applied",
    Object.keys(changes.answers).length > 0 && "mapping changed",
  ];
  return (
    <section className="run-bar" aria-label="Study and settings">
      <RunLine name={plan.name} origin={origin} marks={marks} protocol={complete ? protocol : undefined}>
        <span>{counted(benchmarks.length, "benchmark")}</span>
        <span>{counted(methods.length - 1, "method")} and the timer</span>
        <span role="status" data-testid="study-runs" data-complete={complete}>
          <ViewLink view="data">
            {open < runs.length && `${formatCount(open)} of `}
            {counted(runs.length, "run")}
          </ViewLink>
          {!complete && " read so far"}
        </span>
      </RunLine>
      <div className="page row settings-bar">
        <TargetField />
        {/* Only a link or an export sets these. */}
        {tasks.length > 0 && <NameFilter noun="task" names={allTasks} />}
        {streams.length > 0 && <NameFilter noun="stream" names={allStreams} />}
        <MethodMenu hasCalibration={hasCalibration} />
      </div>
    </section>
  );
}

/** The cell's repeats. Each opens in the view that is shown. */
function Repeats({ sources, at }: { sources: Source[]; at: number }) {
  const { go } = useWorkspace();
  const view = useStore((state) => state.view);
  const names = sources.map(({ repeat }, i) => repeat ?? `${i + 1}`);
  if (sources.length > LINKED_REPEATS) {
    const open = (name: string): void => {
      const { monitor, run } = sources[names.indexOf(name)];
      go(view, {}, monitor, run);
    };
    const options = at < 0 ? ["", ...names] : names;
    return (
      <SelectField label="Repeat" value={names[at] ?? ""} options={options} onChange={(name) => name && open(name)} />
    );
  }
  return (
    <span className="study-repeats">
      repeat
      {sources.map(({ run, monitor }, i) => (
        <ViewLink
          key={names[i]}
          view={view}
          member={run}
          monitor={monitor}
          aria-label={`Repeat ${names[i]}`}
          aria-current={i === at || undefined}
        >
          {names[i]}
        </ViewLink>
      ))}
    </span>
  );
}

/** Above the run's line: where in the study this run and monitor are. */
export function PlaceInStudy({ member }: { member: string }) {
  const { plan } = useStudy();
  const monitor = useStore((state) => state.monitor);
  // Whoever reviews onsets must not be led by the monitor.
  const blind = useStore((state) => state.view === "review");
  const { data, argument } = useQuery("cellOf", { run: member, monitor });
  const cell = argument?.monitor === monitor && !blind ? data : undefined;
  const at = cell?.sources.findIndex((one) => one.run === member && one.monitor === monitor) ?? -1;
  const candidate = cell?.sources[at]?.candidate;
  return (
    <nav className="page study-place" aria-label="Place in the study">
      <ViewLink view="compare" title="Back to the table">
        {plan.name}
      </ViewLink>
      <bdi>{cell?.benchmark ?? member}</bdi>
      {cell && <bdi>{cell.method}</bdi>}
      {cell && cell.sources.length > 1 && <Repeats sources={cell.sources} at={at} />}
      {candidate && <bdi>candidate {candidate}, chosen on calibration episodes</bdi>}
      {cell && at < 0 && cell.method !== TIMER && <span>this candidate was not chosen, and is not in the table</span>}
    </nav>
  );
}
