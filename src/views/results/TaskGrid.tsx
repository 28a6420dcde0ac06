import { memo, useMemo } from "react";
import { pointsToDraw } from "../../basics/arrays";
import { DASHES, TIMER_STYLE } from "../../charts/colors";
import { failedOf, gridFrame, type TaskRow } from "../../charts/descriptions/results";
import { type Heading, headingsOf, taskLabel } from "../../charts/fit-text";
import { textWidth, useWidth } from "../../plot/measure";
import { Mark } from "../../plot/Swatch";
import { formatFigure } from "../../report/format";
import type { RocPoint, TaskOperating } from "../../report/results-types";
import { useRun } from "../../state/context";
import { FigureFrame } from "../figure/Figure";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { ViewLink } from "../shared/ViewLink";

/** Pixels around a chart's square, of a title's line, and by which a title may pass the square. */
const CELL = { left: 14, right: 12, top: 30, bottom: 20, line: 15, overhang: 4 };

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
  const { ranking } = row;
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
          <text x={side} y={-9}>
            {failedOf(row)}
          </text>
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
    () => (side > 0 ? headingsOf(rows.slice(from, to), allTasks, side + CELL.overhang, textWidth) : []),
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

  const frame = useMemo(() => gridFrame(rows, monitor, styleOf), [rows, monitor, styleOf]);
  return (
    <>
      <FigureFrame {...frame} name="ROC curves" table={() => frame.table} saves={{ kind: "tasks", monitor }}>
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
                {frame.y.label}
              </text>
              <text x={AXIS_TITLE + used / 2} y={height + 12} textAnchor="middle">
                {frame.x.label}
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
