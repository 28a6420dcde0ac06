import { formatCount } from "../../formats/counts";
import { usePart } from "../../state/context";

export interface Page {
  from: number;
  to: number;
  total: number;
  turn(by: number): void;
}

export function usePage(name: string, total: number, size: number): Page {
  const [wanted, setWanted] = usePart("page", name, 0);
  const index = Math.max(0, Math.min(wanted, Math.ceil(total / size) - 1));
  return { from: index * size, to: Math.min(total, (index + 1) * size), total, turn: (by) => setWanted(index + by) };
}

export function Pager({ page: { from, to, total, turn }, noun }: { page: Page; noun: string }) {
  if (to - from === total) return null;
  return (
    <div className="row muted steps">
      <span>
        {noun} {formatCount(from + 1)} to {formatCount(to)} of {formatCount(total)}
      </span>
      <button type="button" className="quiet" disabled={from === 0} onClick={() => turn(-1)}>
        Previous
      </button>
      <button type="button" className="quiet" disabled={to === total} onClick={() => turn(1)}>
        Next
      </button>
    </div>
  );
}
