import { inParallel } from "../../formats/in-parallel";
import type { Pool } from "../../formats/jobs";
import { checkLimit } from "../../formats/limits";
import { FileReading } from "../../formats/read-file";
import type { Progress } from "../../formats/source-file";
import { joinFiles, type Table } from "../../formats/table";
import { EDITS_PLAN } from "../read-edits";
import type { Inventory } from "./inventory";
import { planOf, sensorPlanOf } from "./plan-of";
import { type FileGroup, groupFiles } from "./tables";

export interface ReadingOptions {
  pool?: Pool;
  onProgress?(progress: Progress): void;
  /** About how much text each core takes at a time. No result depends on it. */
  pieceBytes?: number;
}

export interface Tables {
  logs: FileGroup[];
  sensors: { group: FileGroup; mapping: Inventory["sensors"][number]["mapping"] }[];
  edits: Table | null;
}

/** Each report repaints the page, which takes a core from the reading. */
const PROGRESS_MS = 200;

export async function readAll(
  { manifest, logs, sensors, edits }: Inventory,
  { pool, onProgress, pieceBytes }: ReadingOptions,
): Promise<Tables> {
  const total = [...logs, ...sensors].reduce((sum, { blob }) => sum + blob.size, 0);
  checkLimit("bytes", total, logs[0].path);
  let [done, told] = [0, Date.now()];
  const onRead = (bytes: number): void => {
    done += bytes;
    if (Date.now() - told < PROGRESS_MS) return;
    told = Date.now();
    onProgress?.({ stage: "reading", done: Math.min(done, total), total });
  };
  const reading = new FileReading({ pool, pieceBytes, onRead });
  const plan = planOf(manifest);
  const jobs = [
    ...logs.map((file) => ({ file, plan })),
    ...sensors.map((file) => ({ file, plan: sensorPlanOf(manifest, file.mapping) })),
  ];
  // Many small files spend their time waiting for the disk; large ones are spread over the cores anyway.
  const width = total / jobs.length < 2 ** 18 ? 32 : 4;
  const read = await inParallel(jobs, width, ({ file, plan }) => reading.read(file, plan));
  checkLimit(
    "rows",
    read.reduce((sum, { rows }) => sum + rows, 0),
    logs[0].path,
  );
  onProgress?.({ stage: "checking", done: total, total });

  const byMapping = new Map<string, number[]>();
  for (const [i, { mapping }] of sensors.entries()) {
    const key = JSON.stringify([mapping.columns, mapping.tags]);
    byMapping.set(key, [...(byMapping.get(key) ?? []), i]);
  }
  return {
    logs: groupFiles(read.slice(0, logs.length), plan),
    sensors: [...byMapping.values()].flatMap((alike) => {
      const groups = groupFiles(
        alike.map((i) => read[logs.length + i]),
        jobs[logs.length + alike[0]].plan,
      );
      return groups.map((group) => ({ group, mapping: sensors[alike[0]].mapping }));
    }),
    edits: edits ? joinFiles([await reading.read(edits, EDITS_PLAN)]) : null,
  };
}
