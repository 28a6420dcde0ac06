import { byText, unique } from "../../basics/arrays";
import { rolesFromPaths } from "../../load/mapping/from-paths";
import { createCache } from "../../metrics/cache";
import type { Settings } from "../../metrics/settings";
import { digestOf } from "../../protocol/digest";
import { originalMapping } from "../../protocol/mapping";
import { leftOutOf } from "../../protocol/mismatches";
import type { Protocol } from "../../protocol/schema";
import { protocolOf } from "../../protocol/settings-of";
import type { EpisodeKey, Episodes, OnsetEdit } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import type { Monitor, Run } from "../../run/run";
import { ALIGNMENT_TEXT } from "../../run/videos";
import type { Snapshot } from "../snapshot";
import {
  anonymousClaim,
  anonymousMonitor,
  anonymousProtocol,
  anonymousThreshold,
  asItIs,
  type Listed,
  listed,
  mappingRules,
  moment,
  settingRules,
  WITHHELD,
} from "./keys";
import type { NameKind, Renaming } from "./kinds";
import { type FoundName, type Rename, renamer, shownNames } from "./names";
import { anonymousNotices } from "./notices";

export const ANONYMOUS_RUN = "Anonymous run";
export const FOR_REVIEW = "A copy for blind review: it holds the numbers, and the names that its author let stay.";

/** The names that a copy of the run has a use for. */
export function namesIn(run: Run): FoundName[] {
  const { episodes, monitors, slices, manifest } = run;
  const fromPaths: string[] = rolesFromPaths(run);
  const all = (kind: NameKind, names: (string | null | undefined)[], role: string = kind): FoundName[] =>
    unique(names).flatMap((name) => (name ? [{ kind, name, fromPath: fromPaths.includes(role) }] : []));
  const scores = monitors.flatMap(({ definition: { column, alarmTime, threshold } }) => [
    alarmTime ?? column,
    threshold,
  ]);
  const roles = Object.values(originalMapping(manifest).columns ?? {}).flat();
  return [
    ...all(
      "monitor",
      monitors.map(({ name }) => name),
    ),
    ...all("column", scores, "monitor"),
    ...all("column", [...roles, slices?.column]),
    ...all("task", episodes.taskNames),
    ...all("description", episodes.taskTitles),
    ...all("stream", episodes.streamNames),
    ...all("slice", slices?.values ?? []),
    ...all("unit", [manifest.timeUnit]),
    ...all(
      "reason",
      run.exclusions.map(({ reason }) => reason),
    ),
  ];
}

/** How all the runs of one export are renamed. */
export interface Disguise {
  rename: Rename;
  episode(id: string): string;
}

export const UNDISGUISED: Disguise = { rename: (_, text) => text, episode: (id) => id };

/** Ids are numbered unless all are numbers. Their order stays, since a band and a hold-out depend on it. */
export function disguiseOf(runs: Run[], rename: Rename): Disguise {
  const named = runs.flatMap((run) => [...run.onsetEdits, ...run.exclusions]).map(({ episode }) => episode);
  const ids = unique([...runs.flatMap(({ episodes }) => episodes.id), ...named]);
  const stay = ids.every((id) => /^\d*$/.test(id));
  const digits = String(ids.length).length;
  const numbers = new Map(ids.sort(byText).map((id, i) => [id, stay ? id : String(i + 1).padStart(digits, "0")]));
  return { rename, episode: (id) => numbers.get(id) ?? WITHHELD };
}

export const keyRules = ({ rename, episode }: Disguise): Listed<EpisodeKey> => ({
  task: (name) => rename("task", name),
  stream: (name) => rename("stream", name),
  episode,
  split: asItIs,
});

const anonymousEdit = (edit: OnsetEdit, disguise: Disguise): OnsetEdit =>
  listed(edit, {
    ...keyRules(disguise),
    review: asItIs,
    onset: asItIs,
    alignment: (text) => (ALIGNMENT_TEXT.test(text) ? text : WITHHELD),
  });

export const anonymousSettings = (settings: Settings, disguise: Disguise): Settings =>
  listed(settings, {
    ...settingRules(disguise.rename),
    tasks: (names) => names.map((name) => disguise.rename("task", name)),
    streams: (names) => names.map((name) => disguise.rename("stream", name)),
    onsetEdits: (edits) => edits.map((edit) => anonymousEdit(edit, disguise)),
  });

/** A citation that was true is true of the copy, and one that was not stays false. */
export const citation = (digest: string, protocol: unknown, copy: unknown): string =>
  protocol !== null && digest === digestOf(protocol) ? digestOf(copy) : WITHHELD;

function anonymousManifest(manifest: Manifest, cite: (digest: string) => string, rename: Rename): Manifest {
  // A bundle's own mapping is written anew, so the copy holds the one that the lock is compared with.
  const mapping = listed(originalMapping(manifest), mappingRules(rename));
  const { format, origin, timeUnit, monitors, protocolDigest, openedAt, calibrationEpisodes, claims, exported } =
    manifest;
  return {
    format,
    origin,
    description: FOR_REVIEW,
    timeUnit: timeUnit && rename("unit", timeUnit),
    ...mapping,
    monitors: monitors?.map((definition) => anonymousMonitor(definition, rename)),
    protocolDigest: protocolDigest === undefined ? undefined : cite(protocolDigest),
    openedAt: openedAt === undefined ? undefined : moment(openedAt),
    calibrationEpisodes,
    claims: claims?.map((claim) => anonymousClaim(claim, rename)),
    exported: exported?.videoAlignment && { videoAlignment: exported.videoAlignment },
  };
}

function anonymousEpisodes(episodes: Episodes, { rename, episode }: Disguise): Episodes {
  const { count, task, stream, split, loggedSplit, cluster, failed, end, statedOnset, logOrder } = episodes;
  return {
    ...{ count, task, stream, split, loggedSplit, cluster, failed, end, statedOnset, logOrder },
    taskNames: episodes.taskNames.map((name) => rename("task", name)),
    taskTitles: episodes.taskTitles.map((title) => (title && rename("description", title)) || null),
    streamNames: episodes.streamNames.map((name) => rename("stream", name)),
    id: episodes.id.map(episode),
  };
}

function anonymousScores({ definition, score, logged, threshold, saved }: Monitor, rename: Rename): Monitor {
  const renamed = anonymousMonitor(definition, rename) as Monitor["definition"];
  const own = { name: renamed.name, definition: renamed, score, logged, threshold };
  return saved ? { ...own, saved: anonymousThreshold(saved, rename) } : own;
}

/** The same figures and status. Nothing is carried over that is not named here, or listed in keys.ts. */
export function anonymousRun(run: Run, disguise: Disguise, name = ANONYMOUS_RUN): Run {
  const { rename } = disguise;
  const { slices, sensors } = run;
  const protocol = protocolOf(run) && anonymousProtocol(run.protocol as Protocol, rename);
  const cite = (digest: string): string => citation(digest, run.protocol, protocol);
  const [manifest, savedManifest] = [run.manifest, run.savedManifest].map((own) => ({
    ...anonymousManifest(own, cite, rename),
    name,
  }));
  const monitors = run.monitors.map((monitor) => anonymousScores(monitor, rename));
  return {
    name,
    manifest,
    savedManifest,
    protocol,
    episodes: anonymousEpisodes(run.episodes, disguise),
    slices: slices && {
      column: rename("column", slices.column),
      values: slices.values.map((value) => rename("slice", value)),
    },
    monitors,
    sensors: sensors && { files: [], channels: sensors.channels },
    onsetEdits: run.onsetEdits.map((edit) => anonymousEdit(edit, disguise)),
    exclusions: run.exclusions.map((exclusion) =>
      listed(exclusion, { ...keyRules(disguise), reason: (words) => rename("reason", words) }),
    ),
    files: [],
    leftOut: leftOutOf(run).map((path) => rename("file", path)),
    notices: anonymousNotices(run.notices, manifest, rename),
    reading: {
      manifest,
      tables: [],
      hosted: [],
      passedOver: [],
      roles: {},
      monitors: monitors.map(({ definition }) => definition),
      padding: run.reading.padding,
    },
  };
}

/** Runs that stand side by side are renamed alike, so that one name means one thing. */
export function anonymousRuns(snapshots: Snapshot[], renaming: Renaming): (Snapshot & Disguise)[] {
  const runs = snapshots.map(({ run }) => run);
  const disguise = disguiseOf(runs, renamer(shownNames(runs.flatMap(namesIn), renaming)));
  return snapshots.map(({ run, settings }, r) => ({
    run: anonymousRun(run, disguise, runs.length > 1 ? `${ANONYMOUS_RUN} ${r + 1}` : ANONYMOUS_RUN),
    settings: anonymousSettings(settings, disguise),
    ...disguise,
  }));
}

const copies = createCache<Disguise & { run: Run }>(1);

/** The copy is kept, and with it the figures that were computed from it. */
export function anonymous({ run, settings }: Snapshot, renaming: Renaming = []): Snapshot & Disguise {
  const copy = copies(run, JSON.stringify(renaming), () => anonymousRuns([{ run, settings }], renaming)[0]);
  return { ...copy, settings: anonymousSettings(settings, copy) };
}

/** The run as it is, or with a renaming its anonymous copy. Episodes and monitors keep their places. */
export const shownAs = (run: Run, settings: Settings, blind: Renaming | null): Snapshot & Disguise =>
  blind ? anonymous({ run, settings }, blind) : { run, settings, ...UNDISGUISED };
