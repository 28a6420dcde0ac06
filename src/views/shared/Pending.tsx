import { useActivity } from "../../state/context";

/** Holds the place of what is being computed. */
export function Pending({ height = 160 }: { height?: number }) {
  const failed = useActivity((activity) => activity.failed.length > 0);
  return (
    <div className="pending muted" style={{ height }}>
      {failed ? "Not computed: see the message above." : "Computing…"}
    </div>
  );
}
