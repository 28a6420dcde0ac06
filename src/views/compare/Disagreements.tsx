import { overlayChart } from "../../charts/descriptions/compare";
import { formatCount } from "../../formats/counts";
import { formatTime } from "../../report/format";
import { keyText } from "../../run/episodes";
import { usePart, useStore, useWorkspace } from "../../state/context";
import { NumberedBy, useQuery } from "../../state/use-query";
import type { BenchmarkComparison, Disagreement, TwoMethods } from "../../study/comparison-types";
import type { Source } from "../../study/table-types";
import { Empty } from "../shared/Empty";
import { SelectField } from "../shared/Fields";
import { MonitorName, useMonitorStyle } from "../shared/MonitorName";
import { Pending } from "../shared/Pending";
import { type Column, Table } from "../shared/Table";
import { TaskName, useTaskShortener } from "../shared/TaskName";
import { ViewLink } from "../shared/ViewLink";
import { TimeFigure } from "../video/TimeFigure";
import { PairVideo } from "./PairVideo";

const SIDES = ["first", "second"] as const;
const OUTCOMES = [
  { value: "all", label: "all episodes" },
  { value: "failures", label: "failures" },
  { value: "successes", label: "successes" },
] as const;
const ROWS_AT_ONCE = 10;

interface OverlayProps {
  two: TwoMethods;
  /** The benchmark, and the position of the pair of repeats. */
  pair: { benchmark: string; pair: number };
  sources: [Source, Source];
  episode: Disagreement;
  unit: string | null;
}

function Overlay({ two, pair, sources, episode, unit }: OverlayProps) {
  const styleOf = useMonitorStyle();
  const short = useTaskShortener();
  const isStudy = useStore((state) => state.study !== null);
  const { data, argument } = useQuery("pairedTraces", { sources, episode, names: [two.first, two.second] });
  if (!data || !argument) return <Pending height={380} />;
  // All of this follows the traces that are shown, which may be a frame behind the list.
  const { key, indices } = argument.episode;
  const traces = data.map((one) => ({ ...one, ...styleOf(one.name) }));
  const saves = { kind: "overlay", method: two.first, against: two.second, ...pair, episode: indices[0] } as const;
  return (
    <div className="stack">
      <PairVideo
        sides={argument.sources.map(({ run }, side) => ({ run, key: data[side].key }))}
        jumps={[
          ...data.map(({ name, trace }) => ({ label: `first alarm of ${name}`, letter: "a", time: trace.alarm })),
          { label: "cutoff", letter: "c", time: data[0].trace.cutoff },
          { label: "onset", letter: "o", time: data[0].trace.onset.time },
        ]}
      >
        <TimeFigure name="Traces" chart={overlayChart(argument.episode, short(key.task), traces, unit)} saves={saves} />
      </PairVideo>
      <p className="row screen-only">
        {argument.sources.map(({ run, monitor }, side) => (
          <ViewLink
            key={data[side].name}
            view="episodes"
            member={isStudy ? run : undefined}
            monitor={monitor}
            selection={{ episode: data[side].key }}
          >
            Open it with {data[side].name}
          </ViewLink>
        ))}
      </p>
    </div>
  );
}

/** The episodes that one gets right and the other wrong, in one pair of their repeats. */
export function Disagreements({ two: { first, second }, shown }: { two: TwoMethods; shown: BenchmarkComparison }) {
  const { select } = useWorkspace();
  const { benchmark, pairs, timeUnit } = shown;
  const { right, show, episode } = useStore((state) => state.selection);
  const [wanted, setPair] = usePart("page", "Repeat", 0);
  const pair = pairs[wanted] ? wanted : 0;
  const { data, argument: two, of } = useQuery("disagreements", { first, second, benchmark, pair });
  if (!data || !two) return <Pending height={380} />;
  if (!data.sources) {
    return <Empty title="They were not run on the same episodes">Only their overall figures can be compared.</Empty>;
  }
  const outcome = OUTCOMES.find(({ value }) => value === show)?.value ?? "all";
  const ofOutcome = data.episodes.filter(({ failed }) => outcome === "all" || failed === (outcome === "failures"));
  const listed = ofOutcome.filter((one) => !right || one.right === right);
  const current = listed.find(({ key }) => episode && keyText(key) === keyText(episode)) ?? listed.at(0);
  const sides = SIDES.map((side) => {
    const count = ofOutcome.filter((one) => one.right === side).length;
    return { value: side, label: `${two[side]} (${formatCount(count)})` };
  });
  const repeats = pairs.map((sources, at) => ({
    value: `${at}`,
    label: [...new Set(sources.map(({ repeat }) => repeat).filter(Boolean))].join(" and ") || `${at + 1}`,
  }));
  const columns: Column<Disagreement>[] = [
    { header: "Task", cell: ({ key }) => <TaskName name={key.task} /> },
    {
      header: "Episode",
      cell: (row) => (
        <button
          type="button"
          className="plain link"
          aria-pressed={row === current}
          onClick={() => select({ episode: row.key })}
        >
          <bdi>{row.key.episode}</bdi>
        </button>
      ),
    },
    { header: "Right", cell: (row) => <MonitorName name={two[row.right]} /> },
    { header: "The other", cell: ({ failed }) => (failed ? "missed a failure" : "raised a false alarm") },
    { header: "Alarm at", numeric: true, cell: ({ alarm }) => formatTime(alarm, timeUnit) },
  ];
  return (
    <>
      <div className="row">
        <SelectField
          label="Among"
          value={outcome}
          options={OUTCOMES}
          onChange={(show) => select({ show, episode: undefined })}
        />
        <SelectField
          label="Right"
          value={right ?? ""}
          options={[{ value: "", label: `either (${formatCount(ofOutcome.length)})` }, ...sides]}
          onChange={(side) => select({ right: side || undefined, episode: undefined })}
        />
        {pairs.length > 1 && (
          <SelectField label="Repeat" value={`${pair}`} options={repeats} onChange={(at) => setPair(Number(at))} />
        )}
      </div>
      {current ? (
        <div className="disagreements">
          <Table
            label="Disagreements"
            rows={listed}
            rowKey={({ key }) => keyText(key)}
            columns={columns}
            pageSize={ROWS_AT_ONCE}
          />
          <NumberedBy value={of}>
            <Overlay two={two} pair={{ benchmark, pair }} sources={data.sources} episode={current} unit={timeUnit} />
          </NumberedBy>
        </div>
      ) : (
        <Empty title="No such episode">
          At these thresholds there is none{right && ` that only ${two[right]} gets right`}.
        </Empty>
      )}
    </>
  );
}
