import { join } from "node:path";
import { withDistinctNames } from "../figures/files";
import { COLUMN, WIDTHS } from "../figures/widths";
import { counted } from "../formats/counts";
import { quote, Refusal } from "../formats/refusal";
import { paperFigures } from "../library/paper-figures";
import { isWithin } from "../node/read-paths";
import { type Call, flagOf, hasFlag, UsageError, valuesOf } from "./call";
import { loadRunOrStudy } from "./read-study";
import { changesOf } from "./settings";
import { oneLine, print, warn } from "./terminal";
import { writeFiles } from "./write-files";

function inchesOf(text: string | undefined): number {
  const inches = text === undefined ? COLUMN : Number(text.replace(/in$/, ""));
  if (inches >= WIDTHS[0] && inches <= WIDTHS[1]) return inches;
  throw new UsageError(`--width takes inches from ${WIDTHS.join(" to ")}, not ${quote(text ?? "")}.`);
}

export function checkFigureFolder(folder: string, paths: string[]): void {
  if (/\.(?:pdf|svg|png|zip)$/i.test(folder)) throw new UsageError("The output is a folder, such as figures/.");
  if (paths.some((path) => isWithin(folder, path))) {
    const message = "It lies inside the run's folder, where the figures' CSV files would be read as more logs.";
    throw new Refusal({ file: folder, message, remedy: "Choose a folder outside it." });
  }
}

export async function figures(call: Call): Promise<void> {
  const folder = flagOf(call, "output");
  if (!folder) throw new UsageError("Name the folder to write: -o figures/.");
  checkFigureFolder(folder, call.paths);
  const inches = inchesOf(flagOf(call, "width"));
  const found = await loadRunOrStudy(call.paths, { wantsStudy: call.paths.length > 1, changes: changesOf(call) });
  const wishes = {
    monitors: hasFlag(call, "monitor") ? valuesOf(call, "monitor") : undefined,
    against: flagOf(call, "against"),
    byTask: hasFlag(call, "by-task"),
    episodes: valuesOf(call, "episode"),
  };
  const { all, files, cautions } = await paperFigures(found, changesOf(call), wishes, inches);
  writeFiles(new Map([...files].map(([name, bytes]) => [join(folder, name), bytes])), hasFlag(call, "force"));
  for (const caution of cautions) warn(oneLine(caution));
  const named = withDistinctNames(all);
  const width = named.reduce((most, { name }) => Math.max(most, name.length), 0);
  print(
    [
      `Wrote ${counted(all.length, "figure")} to ${folder}, each as .pdf and .svg, with its data (.csv) and caption (.txt, .tex).`,
      ...named.map(({ name, chart }) => oneLine(`${name.padEnd(width)}  ${chart.title}`)),
    ].join("\n  "),
  );
}
