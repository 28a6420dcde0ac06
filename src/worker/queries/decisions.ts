import { utf8ToBytes } from "@noble/hashes/utils.js";
import * as z from "zod";
import type { Settings } from "../../metrics/settings";
import { onsetEditSchema } from "../../metrics/settings-schema";
import { latestEdits } from "../../onsets/edits";
import { fingerprintOf } from "../../onsets/fingerprint";
import { keyText, type OnsetEdit } from "../../run/episodes";
import type { Run } from "../../run/run";
import { contentOf, failuresOf, isSameEpisode, type Limits, portableEdits, shortHash } from "../episode-content";

/** One decision in the browser's storage. Each episode has its own, so two tabs do not overwrite each other's. */
export interface StoredItem {
  name: string;
  text: string;
}

export interface StoredDecision extends StoredItem {
  edit: OnsetEdit;
  /** The run's own table holds it by now, or a newer item replaces it. */
  obsolete: boolean;
  /** Stored by 0.1.0, which knew only the whole run's ids and lengths. */
  legacy: boolean;
}

const hashes = z.record(z.string(), z.string());
const storedSchema = onsetEditSchema.extend({
  content: z.object({ facts: z.string(), sensors: hashes, scores: hashes }).optional(),
  at: z.number().default(0),
});

function parse(item: StoredItem) {
  try {
    const { content, at, ...edit } = storedSchema.parse(JSON.parse(item.text));
    return [{ item, edit, content, at }];
  } catch {
    return [];
  }
}

/** Null if the edit names no failure of the run. */
export function decisionRecord(run: Run, limits: Limits, edit: OnsetEdit): StoredItem | null {
  const [e] = failuresOf(run, [edit]).values();
  if (e === undefined) return null;
  const content = contentOf(run, e);
  const [portable] = portableEdits(run, limits, [edit]);
  return {
    name: `${shortHash(utf8ToBytes(JSON.stringify(content)))}.${keyText(edit)}`,
    text: JSON.stringify({ ...portable, content, at: Date.now() }),
  };
}

/** The stored decisions that were made on this run's very episodes. */
export function storedDecisions(run: Run, _: unknown, items: StoredItem[]): StoredDecision[] {
  const stored = items.flatMap(parse).sort((a, b) => a.at - b.at);
  const failures = failuresOf(
    run,
    stored.map(({ edit }) => edit),
  );
  const fingerprint = stored.some(({ content }) => !content) && fingerprintOf(run.episodes, run.sensors);
  const own = stored.filter(({ item, edit, content }) => {
    const e = failures.get(keyText(edit));
    if (e === undefined) return false;
    return content ? isSameEpisode(content, contentOf(run, e)) : item.name.startsWith(`${fingerprint}.`);
  });
  const [newest, saved] = [own.map(({ edit }) => edit), run.onsetEdits].map(latestEdits);
  return own.map(({ item, edit, content }) => {
    const row = saved.get(keyText(edit));
    const isSaved = row?.review === edit.review && row.onset === edit.onset;
    return { ...item, edit, obsolete: isSaved || newest.get(keyText(edit)) !== edit, legacy: !content };
  });
}

/** The end of each unsaved edit's episode. Under another mapping of the same files, it shows whether that is still there. */
export function editedEnds(run: Run, { onsetEdits }: Pick<Settings, "onsetEdits">): (number | null)[] {
  const failures = failuresOf(run, onsetEdits);
  return onsetEdits.map((edit) => run.episodes.end[failures.get(keyText(edit)) ?? -1] ?? null);
}
