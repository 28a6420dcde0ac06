import { describeProblem } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { type Notice, OPEN_QUESTION, warning } from "../../run/notice";
import type { Run } from "../../run/run";
import type { Assembly } from "../assembly/assembly";
import { changed, Doubt } from "../doubt";
import type { KeyedTable, MappedTable } from "../mapping/mapped-table";
import { conditions } from "./conditions";
import { earlyDone } from "./end-columns";
import { copiedEpisodes, renamedScores, sharedCounter, stretchedTime, unfinished } from "./episodes";
import type { Finding } from "./finding";
import { padding } from "./padding";
import { repeatedIds } from "./repeated-ids";
import { latencies, stoppedTimes, strayIndexes, unjoinedTables } from "./rows";
import { gripperSense, onsetUnit, sensorUnit } from "./units";

// Each check may take it that those before it hold: a latency would look like ids that start over, and so on.

/** The facts about rows, which must hold before the rows can be joined into a run. */
export function* auditRows(all: MappedTable[], logs: KeyedTable[], manifest: Manifest): Iterable<Finding> {
  yield* unjoinedTables(all, logs);
  for (const check of [latencies, stoppedTimes, repeatedIds, strayIndexes]) yield* check(logs, manifest);
}

export function* auditRun(assembly: Assembly, manifest: Manifest, run: Run): Iterable<Finding> {
  const ofEpisodes = [renamedScores, sharedCounter, stretchedTime, earlyDone, copiedEpisodes, padding, unfinished];
  for (const check of [...ofEpisodes, onsetUnit, sensorUnit, gripperSense, conditions])
    yield* check(assembly, manifest, run);
}

/**
 * Throws the first finding that run.json has not answered, as a question. One that was taken as it is becomes a
 * warning for whoever reads the result. So does an open one in a published run, which is its author's statement.
 */
export function settle(findings: Iterable<Finding>, manifest: Manifest, isPublished: boolean): Notice[] {
  return Array.from(findings, ({ id, problem, ask, asIs }) => {
    const text = describeProblem({ ...problem, remedy: "" });
    if (asIs !== null && manifest.asIs?.includes(id))
      return { ...warning("taken-as-it-is", `${text} The answer given: ${asIs}.`), finding: id };
    const inquiry = ask();
    if (isPublished) {
      const [likeliest] = inquiry.proposals;
      const offer = likeliest && { label: likeliest.label, manifest: changed(manifest, likeliest.change) };
      return { ...warning(OPEN_QUESTION, `${inquiry.text} The author has not said. ${text}`), finding: id, offer };
    }
    const asItIs =
      asIs === null
        ? []
        : [{ label: `Take it as it is: ${asIs[0].toLowerCase()}${asIs.slice(1)}`, change: { asIs: [id] } }];
    throw new Doubt(problem, { ...inquiry, proposals: [...inquiry.proposals, ...asItIs] });
  });
}
