import { useMemo } from "react";
import { textWidth } from "../../charts/fit-text";
import { Mark } from "../../charts/Mark";
import { useWidth } from "../../charts/use-width";
import { formatFigure, formatInterval } from "../../report/format";
import type { TaskOperating } from "../../report/results-types";
import { TIMER } from "../../run/run";
import { Figure } from "../figure/Figure";
import { useMonitorStyle } from "../shared/MonitorName";
import { Pager, usePage } from "../shared/Pager";
import { CELL, SmallRoc } from "./SmallRoc";
import { type TaskRow, taskLabel } from "./task-rows";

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

export const POINT_LABEL = "alarms up to the cutoff, at the current threshold";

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
  const styleOf = useMonitorStyle();
  const page = usePage("Task charts", rows.length, PAGE_SIZE);
  const shown = rows.slice(page.from, page.to);
  const { color, dashed } = styleOf(monitor);

  const columns = columnsFor(shown.length, width - AXIS_TITLE);
  const pitch = Math.floor((width - AXIS_TITLE) / columns);
  const side = pitch - CELL.left - CELL.right;
  const { from, to } = page;
  const widest = useMemo(
    () => Math.max(...rows.slice(from, to).map((row) => textWidth(taskLabel(row)))),
    [rows, from, to],
  );
  const titleLines = widest > side + CELL.overhang ? 2 : 1;
  const top = CELL.top + titleLines * CELL.line;
  const rowHeight = top + side + CELL.bottom;
  const height = Math.ceil(shown.length / columns) * rowHeight;
  const used = Math.min(columns, shown.length) * pitch;
  const cells = shown.map((row, i) => {
    return { row, x: AXIS_TITLE + (i % columns) * pitch + CELL.left, y: Math.floor(i / columns) * rowHeight + top };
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
      <Figure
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
          {width > 0 && (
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
      </Figure>
      <Pager page={page} noun="Tasks" />
    </>
  );
}
