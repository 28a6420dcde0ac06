import { quote } from "../formats/refusal";
import { isVideo } from "../formats/video-files";
import { digestOf } from "../protocol/digest";
import { leftOutOf } from "../protocol/mismatches";
import type { Protocol } from "../protocol/schema";
import { isTidyMapping } from "../protocol/tidy-mapping";
import type { Manifest, Mapping } from "../run/manifest";
import type { Notice } from "../run/notice";
import { type Run, savedThresholdsOf } from "../run/run";
import type { ThresholdFile } from "../run/threshold-file";
import type { Snapshot } from "./snapshot";

const NAME = "Anonymous run";
export const LEFT_OUT_FOR_REVIEW =
  "Names, addresses and paths were left out for blind review. A protocol that held any has another digest here.";
const ADDRESS = /\bwww\.|\w@[\w-]+\.\w|[/\\]\S|\S[/\\]$/i;
const FRACTION = /(^|\s)\d+\/\d+(?=\s|$)/g;

/** Any address or path, relative ones too. A slash between spaces only joins names, as in "0 / async". */
const isAddress = (text: string): boolean => ADDRESS.test(text.replace(FRACTION, " "));

type Rename = (name: string) => string;

/** Numbers the names if any gives something away. Their order stays, since a band and a hold-out depend on it. */
function renamer(names: string[], noun: string, revealing: (name: string) => boolean): Rename {
  if (!names.some(revealing)) return (name) => name;
  const sorted = [...new Set(names)].sort();
  const digits = String(sorted.length).length;
  const numbers = new Map(sorted.map((name, i) => [name, String(i + 1).padStart(digits, "0")]));
  return (name) => `${noun}${numbers.get(name) ?? "unknown"}`;
}

/** Equal texts get equal stand-ins, so a mapping agrees with its lock exactly where it did. */
function standIns(): Rename {
  const given = new Map<string, string>();
  return (text) => {
    if (!given.has(text)) given.set(text, `hidden-${given.size + 1}`);
    return given.get(text) as string;
  };
}

function hidePaths<T extends Mapping>(mapping: T, hide: Rename): T {
  const { derive, sensors, asIs } = mapping;
  const hideSensor = (sensor: NonNullable<Mapping["sensors"]>[number]): typeof sensor =>
    typeof sensor === "string" ? hide(sensor) : { ...sensor, file: hide(sensor.file) };
  return {
    ...mapping,
    ...(derive && { derive: derive.map(({ from, pattern }) => ({ from, pattern: hide(pattern) })) }),
    ...(asIs && { asIs: asIs.map((id) => (isVideo(id) ? hide(id) : id)) }),
    ...(sensors && { sensors: sensors.map(hideSensor) }),
  };
}

function renamedTasks({ $schema: _schema, ...saved }: ThresholdFile, rename: Rename): ThresholdFile {
  if (!saved.tasks) return saved;
  const tasks = Object.entries(saved.tasks).map(([name, steps]) => [rename(name), steps]);
  return { ...saved, tasks: Object.fromEntries(tasks) };
}

/** Drops the notes on how files were read, and keeps the warnings with their names and paths replaced. */
function censoredWarnings(run: Run, renamed: [string[], Rename][], hide: Rename): Notice[] {
  const paths = [
    ...run.files.map(({ path }) => path),
    ...leftOutOf(run),
    ...run.reading.passedOver.map(({ path }) => path),
  ];
  const replacements = [
    ...renamed.flatMap(([names, rename]) => names.map((name) => [quote(name), quote(rename(name))])),
    ...paths.flatMap((path) => [path, path.slice(path.lastIndexOf("/") + 1)].map((text) => [text, hide(path)])),
  ];
  const censor = (message: string): string =>
    replacements
      .reduce((text, [from, to]) => text.replaceAll(from, to), message)
      .replace(/"[^"]*"|\S+/g, (text) => (isAddress(text) ? hide(text) : text));
  return run.notices
    .filter(({ level }) => level === "warning")
    .map(({ code, level, message, monitor }) => ({ code, level, message: censor(message), monitor }));
}

/** The same figures and status, without what could tell a reviewer whose run it is. `peers` are renamed alike. */
export function anonymous({ run, settings }: Snapshot, peers: Run[] = [run]): Snapshot {
  const { episodes } = run;
  const hide = standIns();
  const planned = run.protocol as Protocol | null;
  const calibrated = peers.flatMap(savedThresholdsOf).flatMap(({ tasks = {} }) => Object.keys(tasks));
  const allOf = (names: "taskNames" | "streamNames" | "id"): string[] => peers.flatMap((peer) => peer.episodes[names]);
  const task = renamer([...allOf("taskNames"), ...(planned?.tasks ?? []), ...calibrated], "task ", isAddress);
  const stream = renamer([...allOf("streamNames"), ...(planned?.streams ?? [])], "stream ", isAddress);
  const episode = renamer(allOf("id"), "", (id) => !/^\d+$/.test(id));

  let protocol: Protocol | null = null;
  if (run.protocol !== null) {
    const { $schema: _schema, registration: _registration, ...kept } = run.protocol as Protocol;
    protocol = {
      ...hidePaths(kept, hide),
      tasks: kept.tasks?.map(task),
      streams: kept.streams?.map(stream),
      savedThresholds: kept.savedThresholds?.map((saved) => renamedTasks(saved, task)),
    };
  }
  const { $schema: _schema, source: _source, licence: _licence, files: _files, ...kept } = run.manifest;
  const intact = protocol !== null && kept.protocolDigest === digestOf(run.protocol);
  const manifest: Manifest = {
    ...hidePaths(kept, hide),
    // A bundle's table names reveal nothing, and changing them would make it count as remapped.
    ...(kept.tidiedFrom && isTidyMapping(run.manifest) && { sensors: kept.sensors }),
    name: NAME,
    description: LEFT_OUT_FOR_REVIEW,
    protocolDigest: intact ? digestOf(protocol) : kept.protocolDigest && "hidden",
    claims: kept.claims?.map((claim) => (claim.task === undefined ? claim : { ...claim, task: task(claim.task) })),
    tidiedFrom: kept.tidiedFrom && hidePaths(kept.tidiedFrom, hide),
    exported: undefined,
  };
  const renamed: [string[], Rename][] = [
    [episodes.taskNames, task],
    [episodes.streamNames, stream],
    [[...new Set(episodes.id)].filter((id) => episode(id) !== id), episode],
  ];
  return {
    run: {
      ...run,
      name: NAME,
      manifest,
      savedManifest: manifest,
      protocol,
      monitors: run.monitors.map((one) => (one.saved ? { ...one, saved: renamedTasks(one.saved, task) } : one)),
      leftOut: leftOutOf(run).map(hide),
      episodes: {
        ...episodes,
        taskNames: episodes.taskNames.map(task),
        taskTitles: episodes.taskTitles.map((title) => (title && isAddress(title) ? null : title)),
        streamNames: episodes.streamNames.map(stream),
        id: episodes.id.map(episode),
      },
      onsetEdits: run.onsetEdits.map((edit) => ({
        ...edit,
        task: task(edit.task),
        stream: stream(edit.stream),
        episode: episode(edit.episode),
      })),
      notices: censoredWarnings(run, renamed, hide),
    },
    settings: { ...settings, tasks: settings.tasks.map(task), streams: settings.streams.map(stream) },
  };
}
