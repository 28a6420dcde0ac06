import { useEffect, useState } from "react";
import { useRun, useWorkspace } from "../../state/context";

/** Long enough for the run's own figures to come first. */
const DELAY_MS = 800;

/** Offers the table where a run's files are rather a benchmark each, as libero.csv beside robocasa.csv. */
export function Suites() {
  const { openAs } = useWorkspace().runs;
  const { source, id } = useRun();
  const [found, setFound] = useState(false);
  useEffect(() => {
    // It is only a hint, so a failure to find out is not worth a message.
    const timer = setTimeout(() => source.holdsSuites(id).then(setFound, () => {}), DELAY_MS);
    return () => clearTimeout(timer);
  }, [source, id]);
  if (!found) return null;
  return (
    <p className="notice screen-only">
      <span>These files were read as one run, though each seems to hold a suite of tasks of its own.</span>
      <button type="button" onClick={() => openAs("study", source.origin)}>
        Give each a column of a table
      </button>
    </p>
  );
}
