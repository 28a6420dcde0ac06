import { stemOf } from "../formats/file-kinds";
import type { SourceFile } from "../formats/source-file";
import { atRoot, Memo } from "../load/files/folder";
import type { ReadingOptions } from "../load/files/read-all";
import { loadRun } from "../load/load";
import { mappingOf } from "../protocol/mapping";
import { MANIFEST_FILE, type Manifest, RUN_FORMAT } from "../run/manifest";
import type { Run } from "../run/run";
import { STUDY_FILE, STUDY_FORMAT } from "../run/study-file";
import { listed } from "./edits";
import { isInside, isLog, isRunFile, isStudyFile, openFolder } from "./folder";
import { layoutOf } from "./layout";
import { holdSameRollouts } from "./proposal/rollouts";
import { attempt, type Opened } from "./reader";
import { loneRunOf, type Study } from "./study";

const jsonFile = (path: string, json: unknown): SourceFile => ({
  path,
  blob: new Blob([JSON.stringify(json, null, 2)]),
});
const inFolder = (folder: string, files: SourceFile[]): SourceFile[] =>
  files.map(({ path, blob }) => ({ path: `${folder}/${path}`, blob }));
const withManifest = (files: SourceFile[], manifest: Manifest): SourceFile[] => [
  ...files.filter(({ path }) => !isRunFile(path)),
  jsonFile(MANIFEST_FILE, manifest),
];

/** New logs are most likely written as the open ones are. They may lack outcomes, which the open run then lends. */
async function readLike(model: Run | undefined, files: SourceFile[], lends: boolean, options: ReadingOptions) {
  const ways = [files];
  if (model && !files.some(({ path }) => isRunFile(path))) {
    const { manifest, tables } = model.reading;
    const { sensors: _, ...mapping } = mappingOf(manifest.tidiedFrom ?? manifest);
    const plain = {
      format: RUN_FORMAT,
      origin: lends ? manifest.origin : undefined,
      timeUnit: manifest.timeUnit,
      ...mapping,
    } as const;
    const outcomes = tables
      .filter(({ holds }) => holds === "episodes")
      .flatMap((table) => table.files.map(({ path }) => path));
    const lent = model.files.filter(({ path }) => lends && outcomes.includes(path));
    const logs = lent.length > 0 ? [files, [...files, ...lent]] : [files];
    ways.unshift(
      ...logs.flatMap((own) => [
        withManifest(own, { ...plain, monitors: manifest.monitors }),
        withManifest(own, plain),
      ]),
    );
  }
  let opened: Opened | undefined;
  for (const way of ways) {
    opened = await attempt(() => loadRun(way, options));
    if ("episodes" in opened) return { files: way, opened };
  }
  return { files, opened: opened as Opened };
}

/** Another monitor on the open rollouts, or another run to compare. */
export type Addition = "monitor" | "run";

/**
 * The open files together with new ones, to be opened as a fresh drop is. They are one run where a monitor simply
 * joins it, and otherwise a study with its study.json. `open` are the files that the study or run came from.
 */
export async function withAddedFiles(
  study: Study,
  open: SourceFile[],
  added: SourceFile[],
  as: Addition,
  options: ReadingOptions = {},
): Promise<SourceFile[]> {
  const lone = study.plan.manifest.runs.join() === "." && !study.plan.manifest.monitors ? loneRunOf(study) : undefined;
  const fresh = atRoot({ name: "", files: added });
  const own = lone ? withManifest(lone.files, lone.reading.manifest) : [];
  if (lone && as === "monitor" && fresh.files.every(({ path }) => own.every((file) => file.path !== path))) {
    const files = inFolder(lone.name, [...own, ...fresh.files]);
    const joined = await attempt(() => loadRun(files, options));
    if (
      "episodes" in joined &&
      joined.monitors.length > lone.monitors.length &&
      joined.episodes.count === lone.episodes.count
    )
      return files;
  }

  const home = lone?.name.replace(/[/\\{}*]|^\./g, "_") ?? "";
  const files = lone
    ? inFolder(home, own)
    : (await openFolder(open, new Memo())).files.filter(({ path }) => !isStudyFile(path));
  const logs = fresh.files.filter(({ path }) => isLog(path));
  const stem = (logs.length > 1 && fresh.name) || stemOf(logs[0]?.path ?? "added");
  let name = stem;
  for (let copy = 2; files.some(({ path }) => isInside(path, name)); copy++) name = `${stem} ${copy}`;

  const [model] = study.runs.values();
  const read = await readLike(model, fresh.files, as === "monitor", options);
  const { benchmarks, runsOf, methods } = layoutOf(study);
  const matching = benchmarks.find((benchmark) =>
    runsOf(benchmark).some(({ id }) => study.runs.has(id) && holdSameRollouts(study.runs.get(id) as Run, read.opened)),
  );
  const monitors = read.opened.reading?.monitors.map((monitor) => monitor.name) ?? [];
  const clashes =
    monitors.length === 0 ||
    monitors.some((monitor) => methods.includes(monitor)) ||
    study.plan.runs.some(({ labels }) => labels.method);
  const benchmark = as === "run" ? name : (matching ?? benchmarks[0]);
  const method = as === "monitor" && clashes ? name : undefined;
  const earlier = lone
    ? [{ path: home, benchmark: lone.name, method: method && home }]
    : listed(study.plan, (_, labels) => labels);
  const manifest = lone
    ? { format: STUDY_FORMAT, name: `${lone.name} and ${name}` }
    : { name: study.plan.name, ...study.plan.manifest };
  const runs = [...earlier, { path: name, benchmark, method }];
  return [...files, ...inFolder(name, read.files), jsonFile(STUDY_FILE, { ...manifest, runs })];
}
