import { FAILURE, SUCCESS } from "../../charts/colors";
import { Mark } from "../../plot/Swatch";

const LIMIT = 400;
const TIMER_AT = 262;
const ENDS = [168, LIMIT, 214, 142, LIMIT, 238, 190];

/** A sketch of the timer trap. It shows no real data. */
export function TrapSketch() {
  return (
    <svg viewBox="0 0 440 176" role="img" fontSize={12} fill="var(--muted)" style={{ maxWidth: 480 }}>
      <title>Sketch: successes end early and failures run to the time limit, so a timer tells them apart.</title>
      {ENDS.map((end, row) => ({ end, y: 34 + row * 17, ...(end === LIMIT ? FAILURE : SUCCESS) })).map(
        ({ end, y, ...style }) => (
          <g key={y}>
            <path d={`M1 ${y}H${end}`} stroke={style.color} strokeWidth={2} opacity={0.55} />
            <Mark x={end} y={y} {...style} />
          </g>
        ),
      )}
      <path d={`M${TIMER_AT} 20V150`} stroke="var(--timer)" strokeWidth={1.5} strokeDasharray="5 4" />
      <path d={`M1 20V150H${LIMIT}v5`} fill="none" stroke="var(--edge)" />
      <text x={TIMER_AT} y={12} textAnchor="middle">
        an alarm clock “detects” every failure
      </text>
      <text x={1} y={169} fill={SUCCESS.color}>
        successes end early
      </text>
      <text x={LIMIT + 6} y={169} textAnchor="end" fill={FAILURE.color}>
        failures run to the time limit
      </text>
    </svg>
  );
}
