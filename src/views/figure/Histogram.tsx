import { useMemo } from "react";
import { Area } from "recharts";
import { type Axis, type Domain, domainOf } from "../../charts/axis";
import { bin } from "../../charts/bins";
import type { Style } from "../../charts/colors";
import { Dot } from "../../charts/markers";
import { Plot } from "../../charts/Plot";
import type { Values } from "../../charts/thin";
import { useStable } from "../../charts/use-stable";
import { Figure } from "./Figure";
import type { ChartProps } from "./LineChart";

export interface HistogramGroup extends Style {
  name: string;
  values: Values;
}

/** Fewer would put fractions on an axis that counts. */
const LEAST_HEIGHT = 5;

function layOut(groups: HistogramGroup[], x: Axis) {
  const columns = groups.map(({ values }) => values);
  const { edges, counts } = bin(columns, domainOf(x, columns));
  const [first, last] = [edges[0], edges[edges.length - 1]];
  const drawing = groups.map(({ name, color, shape }, g) => {
    const steps = edges.map((edge, i) => ({ x: edge, y: counts[g][i] ?? 0 }));
    const middle = (i: number): number => (edges[i] + edges[i + 1]) / 2;
    return [
      <Area
        key={name}
        data={[{ x: first, y: 0 }, ...steps]}
        dataKey="y"
        type="stepAfter"
        stroke={color}
        fill={color}
        fillOpacity={0.22}
        isAnimationActive={false}
        activeDot={false}
      />,
      // Shapes on the bars tell the groups apart without colour.
      shape &&
        counts[g].map(
          (count, i) => count > 0 && <Dot key={edges[i]} x={middle(i)} y={count} color={color} shape={shape} />,
        ),
    ];
  });
  const tallest = Math.max(LEAST_HEIGHT, ...counts.flat());
  const ys = domainOf({ label: "" }, [[0, tallest * 1.04]]);
  return { edges, counts, drawing, xs: [first, last] as Domain, ys };
}

export function Histogram(props: ChartProps & { groups: HistogramGroup[]; y?: Axis }) {
  const { title, caption, x, y = { label: "Episodes" }, legend = [], groups: given, ...plot } = props;
  const groups = useStable(given);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the axis matters by its domain alone
  const { edges, counts, drawing, xs, ys } = useMemo(() => layOut(groups, x), [groups, `${x.domain}`]);
  const items = groups.map(({ name, color, shape }) => ({ label: name, color, shape }));
  const table = () => ({
    columns: [`${x.label}, from`, "Up to", ...groups.map(({ name }) => name)],
    rows: edges.slice(1).map((edge, i) => [edges[i], edge, ...counts.map((tally) => tally[i])]),
  });
  return (
    <Figure title={title} caption={caption} legend={[...items, ...legend]} table={table}>
      <Plot {...plot} title={title} x={{ ...x, domain: xs }} y={{ ...y, domain: ys }} drawing={drawing} />
    </Figure>
  );
}
