import type { SourceFile } from "../formats/source-file";
import type { Report } from "../report/report-types";
import type { Manifest } from "../run/manifest";
import type { Reading, Refused } from "../run/reading";
import { type Engine, Stopped } from "../worker/engine";
import { takeSpare, warmSpare } from "../worker/spare";
import { explain } from "./ask";
import { useStore } from "./store";

export type Trial = { report: Report; reading: Reading } | { refused: Refused };

let trial: Engine | null = null;

/** What `remap` would give, computed in a worker of its own. Null if a newer trial overtook this one. */
export async function tryMapping(manifest: Manifest): Promise<Trial | null> {
  const { run, refusal, refusedSource, settings } = useStore.getState();
  const source = refusal?.reading ? refusedSource : run?.source;
  if (!source) return null;
  trial?.stop();
  const engine = takeSpare();
  trial = engine;
  try {
    const { reading, defaults } = await engine.open(source.files, manifest);
    // Filters and manual thresholds name things that the new mapping may not have.
    const { tasks, streams, thresholds } = defaults;
    const used = source === run?.source ? { ...settings, tasks, streams, thresholds } : defaults;
    return { reading, report: await engine.query("report", used) };
  } catch (error) {
    return error instanceof Stopped ? null : { refused: explain(error) };
  } finally {
    engine.stop();
    warmSpare();
  }
}

/** Why these files would be refused, or null if they would open. The open run is left alone. */
export async function tryFiles(files: SourceFile[]): Promise<Refused | null> {
  const engine = takeSpare();
  try {
    await engine.open(files);
    return null;
  } catch (error) {
    return explain(error);
  } finally {
    engine.stop();
    warmSpare();
  }
}
