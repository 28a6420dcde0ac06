import { unique } from "../../basics/arrays";
import { counted } from "../../formats/counts";
import { createCache } from "../../metrics/cache";
import { DEFAULT_SETTINGS, type Settings } from "../../metrics/settings";
import { digestOf } from "../../protocol/digest";
import type { Protocol } from "../../protocol/schema";
import type { Refused } from "../../run/reading";
import type { Run } from "../../run/run";
import { LABELS, type Label, type Labels, type StudyClaim, type StudyManifest } from "../../run/study-file";
import { benchmarkOf } from "../../study/layout";
import { protocolOfPlan } from "../../study/settings";
import { BY_SPLIT } from "../../study/slices";
import { loneRunOf, type PlannedRun, type Study, studyOfRun } from "../../study/study";
import { slug } from "../text";
import { anonymousProtocol, asItIs, listed, moment, WITHHELD } from "./keys";
import type { Renaming } from "./kinds";
import { labelledMonitors, respelt } from "./labelled-monitors";
import { type FoundName, ownerOf, type Rename, renamer, shownNames } from "./names";
import {
  ANONYMOUS_RUN,
  anonymous,
  anonymousRun,
  anonymousSettings,
  citation,
  type Disguise,
  disguiseOf,
  FOR_REVIEW,
  namesIn,
  UNDISGUISED,
} from "./run";

const ANONYMOUS_STUDY = "Anonymous study";

const UNREAD: Refused = {
  problems: [{ message: "It could not be read.", remedy: "" }],
  unlisted: 0,
  reading: null,
  question: null,
};

const entriesOf = (labels: Labels): [Label, string][] =>
  LABELS.flatMap((label) => (labels[label] === undefined ? [] : [[label, labels[label]] as [Label, string]]));

/** With its benchmark, which is otherwise named after a run or the study, unless a monitor's name gives one. */
function labelsOf(planned: PlannedRun, study: Study, inNames: Map<string, Labels>): Labels {
  const isTold = study.runs.get(planned.id)?.monitors.some(({ name }) => inNames.get(name)?.benchmark);
  return isTold ? planned.labels : { ...planned.labels, benchmark: benchmarkOf(planned, study) };
}

/** Whether it names the run's own file or folder, the run or the study. A bundle keeps all three, if only as a slug. */
function isFromPath(value: string, { path, where = {} }: PlannedRun, { plan, runs }: Study): boolean {
  if (Object.values(where).includes(value)) return false;
  const names = [plan.name, ...[...runs.values()].map(({ name }) => name)];
  return plan.proposed || names.includes(value) || path.includes(value) || path.includes(slug(value));
}

/** The names that a copy of the study has a use for. Of a monitor whose name holds labels, those are only the labels. */
export function namesInStudy(study: Study): FoundName[] {
  const lone = loneRunOf(study);
  if (lone) return namesIn(lone);
  const inNames = labelledMonitors(study);
  const ofPlan = study.plan.runs.flatMap((planned) =>
    entriesOf(labelsOf(planned, study, inNames)).map(([kind, name]) => ({
      kind,
      name,
      fromPath: planned.labels[kind] === undefined || isFromPath(name, planned, study),
    })),
  );
  const ofRuns = [...study.runs.values()].flatMap(namesIn).flatMap((found): FoundName[] => {
    const labels =
      (found.kind === "monitor" || found.kind === "column") &&
      (inNames.get(found.name) ?? inNames.get(ownerOf(found.name) ?? ""));
    return labels ? entriesOf(labels).map(([kind, name]) => ({ kind, name, fromPath: found.fromPath })) : [found];
  });
  return [...ofPlan, ...ofRuns];
}

/** Where a run's label and its monitor's give one of the table's together, each part is renamed by itself. */
function withJoinedLabels(rename: Rename, found: FoundName[]): Rename {
  const known = new Set(found.map(({ name }) => name));
  return (kind, text) => {
    if (known.has(text) || !LABELS.some((label) => label === kind)) return rename(kind, text);
    const cuts = [...text.matchAll(/\//g)].map(({ index }) => [text.slice(0, index), text.slice(index + 1)]);
    const parts = cuts.find((both) => both.every((part) => known.has(part))) ?? [text];
    return parts.map((part) => rename(kind, part)).join("/");
  };
}

const anonymousClaim = (claim: StudyClaim, rename: Rename): StudyClaim =>
  listed(claim, {
    method: (name) => rename("method", name),
    benchmark: (name) => rename("benchmark", name),
    slice: (name) => rename("slice", name),
    metric: asItIs,
    value: (digits) => digits,
  });

type Copy = Disguise & { study: Study };

/** The same table and status. Its runs are numbered in their order, and all are renamed alike. */
function anonymousStudy(study: Study, renaming: Renaming): Copy {
  const lone = loneRunOf(study);
  if (lone) {
    const { run, ...copy } = anonymous({ run: lone, settings: DEFAULT_SETTINGS }, renaming);
    const rename: Rename = (kind, text) => (kind === "benchmark" ? run.name : copy.rename(kind, text));
    return { ...copy, study: studyOfRun(run), rename };
  }
  const { plan } = study;
  const [found, inNames] = [namesInStudy(study), labelledMonitors(study)];
  const { rename, templates } = respelt(inNames, withJoinedLabels(renamer(shownNames(found, renaming)), found));
  const disguise = disguiseOf([...study.runs.values()], rename);
  const protocol = protocolOfPlan(plan) && anonymousProtocol(plan.protocol as Protocol, rename);

  function copyOf(run: Run, name: string): Run {
    const copy = anonymousRun(run, disguise, name);
    // Two protocols that differ only in what is left out must still differ.
    const isStray = protocol && run.protocol !== null && digestOf(run.protocol) !== digestOf(plan.protocol);
    const cited = { protocolDigest: copy.manifest.protocolDigest && WITHHELD };
    if (!isStray || digestOf(copy.protocol) !== digestOf(protocol)) return copy;
    return { ...copy, manifest: { ...copy.manifest, ...cited }, savedManifest: { ...copy.savedManifest, ...cited } };
  }

  const [runs, refused] = [new Map<string, Run>(), new Map<string, Refused>()];
  const planned = plan.runs.map((own, r): PlannedRun => {
    const [id, run] = [`${r + 1}`, study.runs.get(own.id)];
    const given = labelsOf(own, study, inNames);
    // The monitors that give no benchmark then take the run's name for it.
    const namesOne = !given.benchmark && run?.monitors.some(({ name }) => !inNames.get(name)?.benchmark);
    const name = namesOne ? rename("benchmark", benchmarkOf(own, study)) : `${ANONYMOUS_RUN} ${id}`;
    if (run) runs.set(id, copyOf(run, name));
    if (study.refused.has(own.id)) refused.set(id, UNREAD);
    const labels = entriesOf(given).map(([label, value]) => [label, rename(label, value)]);
    return { id, path: id, files: [], labels: Object.fromEntries(labels) };
  });
  const { format, origin, by, protocolDigest, openedAt, claims, exported } = plan.manifest;
  const lost = exported?.notes?.length;
  const manifest: StudyManifest = {
    format,
    name: ANONYMOUS_STUDY,
    description: FOR_REVIEW,
    origin,
    runs: planned.map(({ path, labels }) => ({ path, ...labels })),
    monitors: templates.length > 0 ? templates : undefined,
    by: by === undefined || by === BY_SPLIT ? by : rename("column", by),
    protocolDigest: protocolDigest === undefined ? undefined : citation(protocolDigest, plan.protocol, protocol),
    openedAt: openedAt === undefined ? undefined : moment(openedAt),
    claims: claims?.map((claim) => anonymousClaim(claim, rename)),
    exported: lost ? { notes: [`The study had ${counted(lost, "warning")} of runs or logs left out.`] } : undefined,
  };
  const leftOut = unique(plan.leftOut.map((path) => rename("file", path)));
  return {
    study: {
      plan: { name: ANONYMOUS_STUDY, manifest, proposed: false, runs: planned, leftOut, protocol },
      runs,
      refused,
    },
    ...disguise,
  };
}

const copies = createCache<Copy>(1);

/** The study as it is, or with a renaming its anonymous copy. */
export function studyShownAs(study: Study, settings: Settings, blind: Renaming | null): Copy & { settings: Settings } {
  if (!blind) return { study, settings, ...UNDISGUISED };
  const key = JSON.stringify([study.runs.size, study.refused.size, blind]);
  const copy = copies(study, key, () => anonymousStudy(study, blind));
  return { ...copy, settings: anonymousSettings(settings, copy) };
}
