import { createInterface } from "node:readline";
import { groupBy, unique } from "../basics/arrays";
import { pluralOf, type Renaming, type ShownName } from "../export/anonymous/kinds";
import { renamer } from "../export/anonymous/names";
import { quote, Refusal } from "../formats/refusal";
import { type NameRequest, renamingOf } from "../library/export-names";
import { type Call, hasFlag, UsageError, valuesOf } from "./call";
import { oneLine, print, warn } from "./terminal";

/** At the last sign, since a folder's name often holds one. */
function pairOf(text: string): [string, string] {
  const at = text.lastIndexOf("=");
  if (at < 1) throw new UsageError(`${quote(text)} is no renaming. Give NAME=NEW, such as task:0=lift.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

/** Names are printed whole, since any part of one may give its author away. */
function described({ name, shownAs }: ShownName): string {
  return oneLine(name === shownAs ? `"${name}"` : `${shownAs ? `"${shownAs}"` : "nothing"}, in place of "${name}"`);
}

const WIDTH = 100;

function listOf(names: ShownName[]): string {
  if (names.length === 0) return "The anonymous export holds no name of yours.";
  const kinds = [...groupBy(names, ({ kind }) => kind)].flatMap(([kind, own]) => {
    const line = `  ${pluralOf(kind)}: ${own.map(described).join(", ")}`;
    const isPlain = own.every(({ name, shownAs }) => name === shownAs);
    const isShort = line.length <= WIDTH || own.every(({ name }) => name.length < 4);
    return isPlain && isShort ? [line] : [`  ${pluralOf(kind)}:`, ...own.map((one) => `    ${described(one)}`)];
  });
  return ["The anonymous export holds these names, and no others of yours:", ...kinds].join("\n");
}

function keepHint(names: ShownName[]): string {
  const flags = unique(names.filter(({ isWithheld }) => isWithheld).map(({ kind }) => `--keep ${kind}`));
  return flags.length > 0 ? ` To keep the originals, give ${flags.join(" ")}.` : "";
}

type NamesUnder = Parameters<NonNullable<NameRequest["review"]>>[0];

async function askForNames(namesUnder: NamesUnder, given: Renaming): Promise<Renaming> {
  const input = createInterface({ input: process.stdin, output: process.stdout });
  let renaming = given;
  input.setPrompt("Type NAME=NEW to rename one, or Enter to save: ");
  input.prompt();
  for await (const line of input) {
    if (line.trim() === "") {
      input.close();
      return renaming;
    }
    try {
      const tried = [...renaming, ...renamingOf(namesUnder(renaming), pairOf(line.trim()))];
      renamer(namesUnder(tried));
      renaming = tried;
      print(listOf(namesUnder(renaming)));
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof UsageError)) throw error;
      warn(error.message);
    }
    input.prompt();
  }
  throw new Refusal({ message: "The names were not confirmed, so nothing was written.", remedy: "" });
}

/** The names are printed first. A terminal is then asked for changes, unless the flags gave some or nothing is to be saved. */
export function nameRequestOf(call: Call): NameRequest {
  const [renames, keep] = [valuesOf(call, "rename").map(pairOf), valuesOf(call, "keep")];
  const isTold = renames.length + keep.length > 0;
  if (isTold && !hasFlag(call, "anonymous")) throw new UsageError("--rename and --keep need --anonymous.");
  const asks = process.stdin.isTTY && process.stdout.isTTY && !isTold && hasFlag(call, "output");
  async function review(namesUnder: NamesUnder, renaming: Renaming): Promise<Renaming> {
    const names = namesUnder(renaming);
    renamer(names);
    print(listOf(names));
    if (isTold || names.length === 0) return renaming;
    print(`To change one, give --rename NAME=NEW.${keepHint(names)}`);
    return asks ? askForNames(namesUnder, renaming) : renaming;
  }
  return { renames, keep, review };
}
