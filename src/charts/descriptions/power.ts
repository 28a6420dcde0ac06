import type { SuitePlan } from "../../planning/plan";
import { formatPower } from "../../planning/words";
import { formatPercent } from "../../report/format";
import type { Chart } from "../chart";
import { SHARES } from "../kinds";

const STYLE = { color: "var(--monitor-0)" };

/** A curve that runs further than this is mostly a plateau, and gets a logarithmic axis. */
const LONG_CURVE = 1000;

export function powerChart({ curve, episodesPerTask, power, wantedPower }: SuitePlan): Chart {
  const x = curve.map((point) => point.episodesPerTask);
  const isLong = x[x.length - 1] > LONG_CURVE;
  const label = "Test episodes per task";
  return {
    title: "Power",
    caption: 'The chance that the primary test says "better", in simulated suites.',
    x: isLong
      ? { label: `${label}, log scale`, domain: [0, x[x.length - 1]], knee: 2 }
      : { label, reach: [0], whole: true },
    y: { label: "Power", domain: SHARES },
    series: [{ name: "simulated power", ...STYLE, x, y: curve.map((point) => point.power) }],
    markers: [
      { kind: "level", at: wantedPower, label: `wanted: ${formatPercent(wantedPower)}` },
      {
        kind: "upright",
        at: episodesPerTask,
        label: power === null ? "" : `${episodesPerTask}: ${formatPower(power)}`,
      },
      { kind: "dot", ...STYLE, x: episodesPerTask, y: power },
    ],
    height: 200,
  };
}
