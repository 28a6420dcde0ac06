import { COLUMN, WIDTHS } from "../figures/widths";
import { quote, Refusal } from "../formats/refusal";
import { type ExportKind, exportOf } from "./export";
import { platform } from "./platform";
import { withSource } from "./reading";
import type { Source } from "./source";
import { runOrStudyIn, type StudyOptions } from "./studies";

export interface ExportOptions extends StudyOptions {
  /** Leaves out names, addresses and paths, for blind review. */
  anonymous?: boolean;
  /** With `anonymous`: what to call a name, or KIND:NAME, in the export. */
  rename?: Record<string, string>;
  /** With `anonymous`: kinds of name that stay although they come from files' names, such as "method". */
  keep?: string[];
  /** The videos to carry: "all", "failures", or episodes as TASK/EPISODE. */
  carryVideos?: string | string[];
}

/** A run or a study as one HTML page, or as a zip of tidy tables. */
export function exportAs(
  kind: "html" | "zip",
  source: Source,
  options?: ExportOptions,
): Promise<Uint8Array<ArrayBuffer>>;
/** A run or a study as a static site: its files, by path. */
export function exportAs(
  kind: "site",
  source: Source,
  options?: ExportOptions,
): Promise<Map<string, Uint8Array<ArrayBuffer>>>;
export function exportAs(
  kind: ExportKind,
  source: Source,
  options?: ExportOptions,
): Promise<Uint8Array<ArrayBuffer> | Map<string, Uint8Array<ArrayBuffer>>>;
export function exportAs(kind: ExportKind, source: Source, all: ExportOptions = {}): Promise<unknown> {
  const { study: _, onNote, anonymous = false, rename = {}, keep = [], carryVideos = [], ...options } = all;
  return withSource(source, options, async (read) => {
    if (!["html", "zip", "site"].includes(kind)) {
      throw new Refusal({ message: `There is no export ${quote(String(kind))}.`, remedy: "Give html, zip or site." });
    }
    const renames = Object.entries(rename);
    if (!anonymous && renames.length + keep.length > 0) {
      throw new Refusal({ message: "Only an anonymous export renames.", remedy: 'Pass "anonymous" too.' });
    }
    return exportOf(await runOrStudyIn(read, all), {
      kind,
      changes: read.changes,
      isAnonymous: anonymous,
      renames,
      keep: [keep].flat(),
      async review(namesUnder, renaming) {
        const shown = namesUnder(renaming).flatMap(({ kind, shownAs }) => (shownAs ? `${kind} "${shownAs}"` : []));
        if (shown.length > 0) onNote?.(`The export holds these names, which "rename" changes: ${shown.join(", ")}.`);
        return renaming;
      },
      videos: [carryVideos].flat(),
      from: typeof source === "string" ? source : "",
      readApp: platform.readApp,
    });
  });
}

export interface FigureOptions extends StudyOptions {
  /** Of a column, in inches. */
  width?: number;
  /** Charts only these monitors or methods. */
  monitor?: string | string[];
  /** What they are held against, task by task; the timer by default. */
  against?: string;
  /** Adds each task's ROC curve, peaks and traces. */
  byTask?: boolean;
  /** Adds the scores and sensors of these episodes, each as TASK/EPISODE. */
  episode?: string | string[];
}

/** The charts of a run or a study as PDF and SVG, with their data and captions: files, by name. */
export function figures(source: Source, all: FigureOptions = {}): Promise<Map<string, Uint8Array>> {
  const { study: _, onNote, width = COLUMN, monitor, against, byTask, episode = [], ...options } = all;
  return withSource(source, options, async (read) => {
    if (!(width >= WIDTHS[0] && width <= WIDTHS[1])) {
      throw new Refusal({ message: `The width cannot be ${width}.`, remedy: `Give ${WIDTHS.join(" to ")} inches.` });
    }
    const found = await runOrStudyIn(read, all);
    const wishes = {
      monitors: monitor === undefined ? undefined : [monitor].flat(),
      against,
      byTask,
      episodes: [episode].flat(),
    };
    // It brings a PDF writer and a font.
    const { paperFigures } = await import("./paper-figures");
    const { files, cautions } = await paperFigures(found, read.changes, wishes, width);
    for (const caution of cautions) onNote?.(caution);
    return files;
  });
}
