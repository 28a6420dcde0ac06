import type { Style } from "../../charts/colors";
import { Diagonal } from "../../charts/markers";
import type { RocPoint } from "../../report/results-types";
import { type ChartProps, LineChart } from "./LineChart";

interface Props extends Omit<ChartProps, "x"> {
  curves: (Style & { name: string; points: RocPoint[] })[];
}

const columns = new WeakMap<RocPoint[], { x: number[]; y: number[] }>();

/** Kept, since a line chart is drawn anew whenever its arrays are new. */
function columnsOf(points: RocPoint[]): { x: number[]; y: number[] } {
  const split = columns.get(points) ?? { x: points.map(([x]) => x), y: points.map(([, y]) => y) };
  columns.set(points, split);
  return split;
}

export function RocChart({ curves, children, ...chart }: Props) {
  return (
    <LineChart
      {...chart}
      square
      x={{ label: "Share of successes alarmed", domain: [0, 1] }}
      y={{ label: "Share of failures caught", domain: [0, 1] }}
      series={curves.map(({ points, ...style }) => ({ ...style, ...columnsOf(points) }))}
    >
      <Diagonal />
      {children}
    </LineChart>
  );
}
