import { Refusal } from "../formats/refusal";
import type { Settings } from "../metrics/settings";
import { holdOf } from "../onsets/limits";
import { lockProtocol } from "../protocol/lock";
import { PROTOCOL_FORMAT, type Protocol } from "../protocol/schema";
import type { Manifest, MonitorDefinition } from "../run/manifest";
import { TIMER } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import type { OpenRun } from "./source";

/** A protocol as the form holds it. Blank text means "not planned". */
export interface Draft {
  settings: Settings;
  monitors: MonitorDefinition[];
  savedThresholds: ThresholdFile[];
  primary: { monitor: string; against: string; level: number };
  /** A name on each line. */
  tasks: string;
  streams: string;
  episodesPerTask: string;
  registration: string;
  videoOnsets: boolean;
  /** The run.json that says how the logs are read. */
  beside: Manifest | null;
}

export interface DraftProps {
  draft: Draft;
  change(part: Partial<Draft>): void;
}

export function firstDraft(run: OpenRun | null, settings: Settings): Draft {
  const monitors = run?.manifest.monitors ?? run?.monitors.filter((name) => name !== TIMER).map((name) => ({ name }));
  return {
    settings,
    monitors: monitors ?? [],
    savedThresholds: run?.savedThresholds ?? [],
    primary: { monitor: "", against: TIMER, level: 0.05 },
    tasks: "",
    streams: "",
    episodesPerTask: "",
    registration: "",
    videoOnsets: false,
    beside: run?.manifest ?? null,
  };
}

export const holdIn = ({ settings, beside }: Draft): number | null => holdOf(settings.onsets, beside?.timeUnit);

function lines(text: string): string[] | undefined {
  const names = text.split("\n").map((name) => name.trim());
  return names.some(Boolean) ? names.filter(Boolean) : undefined;
}

export function lockDraft(draft: Draft, now: Date): Protocol {
  if (draft.monitors.some(({ name }) => name === "")) {
    throw new Refusal({ message: "A monitor has no name.", remedy: "Name it, or remove it." });
  }
  const { tasks: _tasks, streams: _streams, onsetEdits: _edits, ...settings } = draft.settings;
  const protocol = {
    format: PROTOCOL_FORMAT,
    ...settings,
    monitors: draft.monitors.length > 0 ? draft.monitors : undefined,
    tasks: lines(draft.tasks),
    streams: lines(draft.streams),
    episodesPerTask: draft.episodesPerTask.trim() ? Number(draft.episodesPerTask) : undefined,
    videoOnsets: draft.videoOnsets || undefined,
    primary: draft.primary.monitor ? draft.primary : undefined,
    registration: draft.registration.trim() || undefined,
  };
  // The form's monitors are the whole list: one that was removed must not come back from run.json.
  return lockProtocol(protocol, draft.beside && { ...draft.beside, monitors: undefined }, now, draft.savedThresholds);
}
