import type { LegendItem } from "./colors";
import { Swatch } from "./Swatch";
import "./Legend.css";

export function Legend({ items }: { items: LegendItem[] }) {
  if (items.length === 0) return null;
  return (
    <ul className="legend" aria-label="Legend">
      {items.map(({ label, ...style }) => (
        <li key={`${label} ${style.color} ${style.shape}`} className="swatched">
          <Swatch {...style} />
          <bdi>{label}</bdi>
        </li>
      ))}
    </ul>
  );
}
