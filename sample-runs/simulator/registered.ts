import { loadRun } from "../../src/load/load";
import { lockProtocol } from "../../src/protocol/lock";
import { settingsOf } from "../../src/protocol/settings-of";
import { startRun } from "../../src/protocol/start";
import { formatFigure } from "../../src/report/format";
import { buildReport } from "../../src/report/report";
import { type Claim, MANIFEST_FILE, type Manifest, PROTOCOL_FILE } from "../../src/run/manifest";
import { jsonText, type RunTexts, simulatedRun, sourceFiles } from "./files";
import { seeded } from "./random";
import { simulateSuite, type Task } from "./tabletop";

const LOCKED_AT = new Date("2026-03-02T09:00:00Z");
const OPENED_AT = new Date("2026-03-03T08:30:00Z");
const STREAMS = ["seed 0"];
const PER_STREAM = { calibration: 20, test: 40 };
const PRIMARY = "forecaster";

const TASKS: Task[] = [
  { name: "close the drawer", failureRate: 0.2, usualLength: 92 },
  { name: "hang the mug", failureRate: 0.45, usualLength: 120 },
  { name: "open the jar", failureRate: 0.35, usualLength: 110 },
  { name: "stack the cups", failureRate: 0.25, usualLength: 100 },
];

/** What the run's authors would print, to the digits that they would print. */
async function claimsOf(texts: RunTexts): Promise<Claim[]> {
  const run = await loadRun(sourceFiles(texts));
  const { ranking, alarms, lead } = buildReport(run, settingsOf(run)).monitors[PRIMARY];
  return [
    { monitor: PRIMARY, metric: "auc", value: formatFigure(ranking.auc) },
    { monitor: PRIMARY, metric: "falseAlarmRate", value: formatFigure(alarms.falseAlarmRate) },
    { monitor: PRIMARY, metric: "caughtRate", value: formatFigure(alarms.caughtRate) },
    { monitor: PRIMARY, metric: "medianLead", value: String(lead?.median) },
  ];
}

/** Goes the way of a study: lock the protocol, start the run, run the suite, then state the claims. */
export async function registered(seed: number): Promise<RunTexts> {
  const logs = simulatedRun(
    {
      name: "Registered study",
      description: "A simulated study whose rules and primary test were locked before its suite was run.",
      timeUnit: "steps",
      monitors: [{ name: PRIMARY }, { name: "late_detector" }, { name: "disguised_timer" }],
    },
    simulateSuite(seeded(seed), { tasks: TASKS, streams: STREAMS, perStream: PER_STREAM }),
  );
  const planned: Manifest = JSON.parse(logs[MANIFEST_FILE]);
  const plan = { tasks: TASKS.map(({ name }) => name), streams: STREAMS, episodesPerTask: PER_STREAM.test };
  const protocol = lockProtocol({ format: 1, ...plan, primary: { monitor: PRIMARY } }, planned, LOCKED_AT);
  const manifest = startRun(planned, protocol, OPENED_AT);
  const texts = { ...logs, [MANIFEST_FILE]: jsonText(manifest), [PROTOCOL_FILE]: jsonText(protocol) };
  return { ...texts, [MANIFEST_FILE]: jsonText({ ...manifest, claims: await claimsOf(texts) }) };
}
