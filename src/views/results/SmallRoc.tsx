import { memo } from "react";
import { DASHES, TIMER_STYLE } from "../../charts/colors";
import { wrapText } from "../../charts/fit-text";
import { thin } from "../../charts/thin";
import { formatCount } from "../../formats/counts";
import { formatFigure } from "../../report/format";
import type { RocPoint } from "../../report/results-types";
import { ViewLink } from "../shared/ViewLink";
import { type TaskRow, taskLabel } from "./task-rows";
import "./SmallRoc.css";

/** Pixels around a chart's square, of a title's line, and by which a title may pass the square. */
export const CELL = { left: 14, right: 12, top: 30, bottom: 20, line: 15, overhang: 4 };

interface Props {
  row: TaskRow;
  /** The square's top left corner. */
  x: number;
  y: number;
  side: number;
  titleLines: number;
  color: string;
  dashed: boolean;
}

function pathOf(curve: RocPoint[], side: number): string {
  const kept = thin(
    curve.map(([, caught]) => caught),
    100,
  );
  return `M${kept.map((i) => `${(curve[i][0] * side).toFixed(1)} ${((1 - curve[i][1]) * side).toFixed(1)}`).join("L")}`;
}

export const SmallRoc = memo(function SmallRoc({ row, x, y, side, titleLines, color, dashed }: Props) {
  const { ranking, failures, successes } = row;
  const label = taskLabel(row);
  const auc = formatFigure(ranking?.auc ?? null);
  const [first, rest] = wrapText(label, side + CELL.overhang);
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
