import { useStore, useWorkspace } from "../../state/context";
import { Alert } from "../shared/Alert";
import "./Loading.css";

const STAGES = { fetching: "Downloading", reading: "Reading", checking: "Checking", runs: "Reading" };

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function Loading() {
  const { cancel } = useWorkspace().runs;
  const loading = useStore((state) => state.loading);
  const stalled = useStore((state) => state.stalled);
  if (!loading) return null;
  if (stalled) {
    return (
      <Alert title={`Still waiting to read ${loading.label}`} refused={stalled}>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </Alert>
    );
  }
  const { stage = null, done = 0, total = null } = loading.progress ?? {};
  const measured = total !== null && total > 0 && stage !== "checking";
  const amount =
    stage === "runs" ? `${done} of ${total} runs` : `${megabytes(done)}${total ? ` of ${megabytes(total)}` : ""} MB`;
  return (
    <section className="toast card loading" aria-label="Loading">
      <p role="status">
        <strong>{stage ? STAGES[stage] : "Opening"}</strong> {loading.label}
      </p>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
      <progress aria-label="Progress" value={measured ? done / total : undefined} />
      <span className="muted">{done > 0 && amount}</span>
    </section>
  );
}
