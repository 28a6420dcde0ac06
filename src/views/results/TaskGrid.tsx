import { memo, useMemo } from "react";
import { pointsToDraw } from "../../basics/arrays";
import { DASHES, TIMER_STYLE } from "../../charts/colors";
import { POINT_LABEL } from "../../charts/descriptions/results";
import { fitNames, fitText, type Shortener, textWidth, useWidth, wrapText } from "../../charts/measure";
import { Mark } from "../../charts/Swatch";
import { formatCount } from "../../formats/counts";
import { formatFigure, formatInterval } from "../../report/format";
import type { RocPoint, TaskOperating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { useRun } from "../../state/context";
import { FigureFrame } from "../figure/Figure";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { nameShortener } from "../shared/text";
import { ViewLink } from "../shared/ViewLink";
import { type TaskRow, taskLabel } from "./task-rows";

/** Pixels around a chart's square, of a title's line, and by which a title may pass the square. */
const CELL = { left: 14, right: 12, top: 30, bottom: 20, line: 15, overhang: 4 };

type Heading = [first: string, second: string];

/** Two lines for each task, with its name and its title. Each is shortened where it agrees with the run's others. */
function headingsOf(rows: TaskRow[], allNames: string[], width: number): Heading[] {
  const fitsLine = (text: string): boolean => textWidth(text) <= width;
  const fitsTwo = (text: string): boolean => wrapText(text, width).join("") === text;
  const [names, titles] = [rows.map(({ name }) => name), rows.map(({ title }) => title ?? "")];
  const amongAll: Shortener = (_, letters) => nameShortener(allNames, letters);
  if (!titles.some(Boolean)) return fitNames(names, amongAll, fitsTwo).map((name) => wrapText(name, width));
  const widest = names.reduce((a, b) => (textWidth(b) > textWidth(a) ? b : a));
  if (textWidth(widest) < width / 3) {
    const short = fitNames(titles, nameShortener, (title) => fitsTwo(`${widest}: ${title}`));
    return rows.map((row, i) => wrapText(taskLabel({ ...row, title: short[i] }), width));
  }
  const [first, second] = [fitNames(names, amongAll, fitsLine), fitNames(titles, nameShortener, fitsLine)];
  return first.map((name, i) => [fitText(name, width), fitText(second[i], width)]);
}

interface CellProps {
  row: TaskRow;
  heading: Heading;
  /** The square's top left corner. */
  x: number;
  y: number;
  side: number;
  titleLines: number;
  color: string;
  dashed: boolean;
}

function pathOf(curve: RocPoint[], side: number): string {
  const kept = pointsToDraw(
    curve.map(([, caught]) => caught),
    100,
  );
  return `M${kept.map((i) => `${(curve[i][0] * side).toFixed(1)} ${((1 - curve[i][1]) * side).toFixed(1)}`).join("L")}`;
}

const SmallRoc = memo(function SmallRoc({ row, heading, x, y, side, titleLines, color, dashed }: CellProps) {
  const { ranking, failures, successes } = row;
  const label = taskLabel(row);
  const auc = formatFigure(ranking?.auc ?? null);
  const [first, rest] = heading;
  return (
    <g transform={`translate(${x} ${y})`} data-testid="task-roc" className="small-roc">
      <ViewLink view="results" selection={{ task: row.name }} aria-label={`${label}: AUC ${auc}`}>
        <title>{label}</title>
        <text y={-10 - titleLines * CELL.line} fontWeight={600}>
          {first}
        </text>
        <text y={-10 - CELL.line} fontWeight={600}>
          {rest}
        </text>
        <text y={-9}>{auc}</text>
        <g fill="var(--muted)" fontSize={10} textAnchor="end">
          <text x={side} y={-9}>{`${formatCount(failures)} of ${formatCount(failures + successes)} failed`}</text>
          <text x={-4} y={side + 11}>
            0
          </text>
          <text x={-4} y={8}>
            1
          </text>
          <text x={side} y={side + 12}>
            1
          </text>
        </g>
        <rect width={side} height={side} fill="none" stroke="var(--line)" pointerEvents="all" />
        <g fill="none" strokeLinejoin="round">
          {ranking?.timerCurve && (
            <path
              d={pathOf(ranking.timerCurve, side)}
              stroke={TIMER_STYLE.color}
              strokeWidth={1.25}
              strokeDasharray={DASHES}
            />
          )}
          {ranking?.curve && !dashed && <path d={pathOf(ranking.curve, side)} stroke={color} strokeWidth={2} />}
        </g>
      </ViewLink>
    </g>
  );
});

interface Props {
  rows: TaskRow[];
  monitor: string;
  points: Map<string, TaskOperating>;
}

const PAGE_SIZE = 60;
const NARROWEST = 150;
const WIDEST = 250;
const FEW = 3;
const WIDEST_OF_FEW = 420;
const AXIS_TITLE = 18;

/** As many columns as fit, or fewer where that fills the last row better. */
function columnsFor(count: number, width: number): number {
  const most = Math.max(1, Math.floor(width / NARROWEST));
  return Math.max(
    Math.ceil(count / Math.ceil(count / most)),
    Math.min(most, Math.ceil(width / (count > FEW ? WIDEST : WIDEST_OF_FEW))),
  );
}

/** One plain SVG, since forty charts of a library take most of a second to mount. */
export function TaskGrid({ rows, monitor, points }: Props) {
  const [ref, width] = useWidth();
  const { allTasks } = useRun();
  const styleOf = useMonitorStyle();
  const page = usePage("Task charts", rows.length, PAGE_SIZE);
  const shown = rows.slice(page.from, page.to);
  const { color, dashed } = styleOf(monitor);

  const columns = columnsFor(shown.length, width - AXIS_TITLE);
  const pitch = Math.floor((width - AXIS_TITLE) / columns);
  const side = pitch - CELL.left - CELL.right;
  const { from, to } = page;
  const headings = useMemo(
    () => (side > 0 ? headingsOf(rows.slice(from, to), allTasks, side + CELL.overhang) : []),
    [rows, from, to, allTasks, side],
  );
  const titleLines = headings.some(([, second]) => second) ? 2 : 1;
  const top = CELL.top + titleLines * CELL.line;
  const rowHeight = top + side + CELL.bottom;
  const height = Math.ceil(shown.length / columns) * rowHeight;
  const used = Math.min(columns, shown.length) * pitch;
  const cells = shown.map((row, i) => {
    return {
      row,
      heading: headings[i],
      x: AXIS_TITLE + (i % columns) * pitch + CELL.left,
      y: Math.floor(i / columns) * rowHeight + top,
    };
  });

  const lines = [...new Set([monitor, TIMER])].map((label) => ({ label, ...styleOf(label) }));
  const table = () => ({
    columns: ["Task", "AUC", "95% interval", "Timer's AUC", "Failures", "Successes"],
    rows: rows.map(({ name, ranking, failures, successes }) => {
      const { auc = null, interval = null, timerAuc = null } = ranking ?? {};
      return [name, formatFigure(auc), formatInterval(interval), formatFigure(timerAuc), failures, successes];
    }),
  });
  return (
    <>
      <FigureFrame
        name="ROC curves"
        title={`ROC curves of ${monitor} within the window, each under its AUC`}
        legend={[...lines, { label: POINT_LABEL, color, shape: "circle" }]}
        caption={
          rows[0].ranking?.curve
            ? "A dot counts alarms up to the task's cutoff; the headline rates count them in whole episodes, and so can be higher."
            : "Under matched pairs each pair has its own cutoff, so a task has an AUC but no curve."
        }
        table={table}
      >
        <div ref={ref}>
          {side > 0 && (
            // biome-ignore lint/a11y/useSemanticElements: an SVG has no element for a group of links
            <svg
              width={AXIS_TITLE + used}
              height={height + AXIS_TITLE}
              role="group"
              aria-label="Tasks"
              fill="var(--ink)"
            >
              <text transform={`translate(11 ${(height + top - CELL.bottom) / 2}) rotate(-90)`} textAnchor="middle">
                Share of failures caught
              </text>
              <text x={AXIS_TITLE + used / 2} y={height + 12} textAnchor="middle">
                Share of successes alarmed
              </text>
              {cells.map((cell) => (
                <SmallRoc
                  key={cell.row.name}
                  {...cell}
                  side={side}
                  titleLines={titleLines}
                  color={color}
                  dashed={dashed}
                />
              ))}
              <g pointerEvents="none">
                {cells.map(({ row: { name }, x, y }) => {
                  const point = points.get(name)?.point;
                  return (
                    point && <Mark key={name} x={x + point[0] * side} y={y + (1 - point[1]) * side} color={color} />
                  );
                })}
              </g>
            </svg>
          )}
        </div>
      </FigureFrame>
      <Pager page={page} noun="Tasks" />
    </>
  );
}
