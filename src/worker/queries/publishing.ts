import type { Renaming, ShownName } from "../../export/anonymous/kinds";
import { shownNames } from "../../export/anonymous/names";
import { type NamedPlace, renamedPlace } from "../../export/anonymous/place";
import { namesIn, shownAs } from "../../export/anonymous/run";
import type { App } from "../../export/app";
import { bundleFiles } from "../../export/bundle";
import { methodsParagraph } from "../../export/methods";
import { singleFile } from "../../export/single-file";
import { siteFiles, siteRun } from "../../export/site";
import { type Snapshot, snapshot } from "../../export/snapshot";
import { formatTable, type TableFormat } from "../../export/tables";
import { carry, checkVideoSize, type VideoChoice, videoSizeOf } from "../../export/videos";
import { zip } from "../../export/zip";
import type { Settings } from "../../metrics/settings";
import { canonicalJson } from "../../protocol/digest";
import { MAPPING_KEYS, mappingOf } from "../../protocol/mapping";
import { protocolOf } from "../../protocol/settings-of";
import { buildReport } from "../../report/report";
import type { Manifest } from "../../run/manifest";
import type { Run } from "../../run/run";
import { describePrimaryTest, type Verification, verifyRun } from "../../verify/verify";
import { rewrapInPage } from "../page-services";

interface Blind {
  blind: Renaming | null;
}

export const names = (run: Run, _: unknown, renaming: Renaming): ShownName[] => shownNames(namesIn(run), renaming);

/** The settings and what is picked, as the export will know them. */
export function asExported(run: Run, settings: Settings, { blind, picked }: Blind & { picked: NamedPlace }) {
  const shown = shownAs(run, { ...settings, onsetEdits: [] }, blind);
  return { settings: shown.settings, picked: renamedPlace(picked, shown) };
}

export function verification(run: Run): Verification & { file: unknown } {
  return { ...verifyRun(run), file: run.protocol };
}

/**
 * The run.json in force with all that the lock covers put back, and the rest, such as the run's name, kept.
 * Undefined if that is the run's own.
 */
export function lockedMapping(run: Run): Manifest | undefined {
  const { manifest, savedManifest: saved } = run;
  const locked = new Set(protocolOf(run)?.monitors?.map(({ name }) => name));
  const free = Object.entries(manifest).filter(([key]) => !MAPPING_KEYS.some((covered) => covered === key));
  const restored = { ...Object.fromEntries(free), ...mappingOf(saved) } as Manifest;
  if (locked.size > 0) {
    const unlocked = (manifest.monitors ?? []).filter(({ name }) => !locked.has(name));
    restored.monitors = [...(saved.monitors ?? []).filter(({ name }) => locked.has(name)), ...unlocked];
  }
  return canonicalJson(restored) === canonicalJson(saved) ? undefined : restored;
}

export function methods(run: Run, settings: Settings, { blind }: Blind): string {
  const shown = shownAs(run, settings, blind);
  return methodsParagraph(buildReport(shown.run, shown.settings), describePrimaryTest(shown.run));
}

export function exportTable(
  run: Run,
  settings: Settings,
  { blind, format, byTask }: Blind & { format: TableFormat; byTask: boolean },
): string {
  const shown = shownAs(run, settings, blind);
  return formatTable(buildReport(shown.run, shown.settings), format, byTask, describePrimaryTest(shown.run));
}

type Packing = Blind & { videos?: VideoChoice };

async function toPack(run: Run, settings: Settings, { blind, videos }: Packing): Promise<Snapshot> {
  if (videos) checkVideoSize(await videoSizeOf([run], videos));
  const saved = snapshot(run, settings);
  return {
    ...shownAs(saved.run, saved.settings, blind),
    videos: videos && (await carry(run, videos, blind && rewrapInPage)),
  };
}

export async function exportPage(
  run: Run,
  settings: Settings,
  how: Packing & { app: App; view: string },
): Promise<Blob> {
  return new Blob([singleFile(await toPack(run, settings, how), how.app, how.view)], { type: "text/html" });
}

export async function exportBundle(run: Run, settings: Settings, how: Packing): Promise<Blob> {
  return new Blob([zip(bundleFiles(await toPack(run, settings, how), false))], { type: "application/zip" });
}

export async function exportSite(run: Run, settings: Settings, how: Packing & { app: App }): Promise<Blob> {
  return new Blob([zip(siteFiles([siteRun(await toPack(run, settings, how))], how.app))], { type: "application/zip" });
}
