import { parseArgs } from "node:util";
import { quote } from "../formats/refusal";

/** A switch, or with `value` a flag that takes one. */
export interface Flag {
  help: string;
  value?: string;
  short?: string;
}

export interface Call {
  paths: string[];
  /** In the order given. A switch has the value "". */
  flags: [string, string][];
}

export interface Command {
  /** A plural, which ends in "...", takes several. One in brackets may be left out. */
  operand: string;
  summary: string;
  flags: Record<string, Flag>;
  load(): Promise<(call: Call) => Promise<void>>;
}

export const valuesOf = ({ flags }: Call, name: string): string[] =>
  flags.filter(([key]) => key === name).map(([, value]) => value);

/** The last value given, or undefined. */
export const flagOf = (call: Call, name: string): string | undefined => valuesOf(call, name).at(-1);

export const hasFlag = (call: Call, name: string): boolean => flagOf(call, name) !== undefined;

/** The operand for a command that is suggested next: the user's own path, where a shell takes it as it is. */
export const asTyped = (paths: string[]): string =>
  paths.length === 1 && /^[\w./][\w./-]*$/.test(paths[0]) ? paths[0] : "FOLDER";

/** The command was called wrongly, as opposed to being given bad files. */
export class UsageError extends Error {}

/** What --format or --json asks for; text by default. */
export function formatOf<Name extends string>(call: Call, known: readonly Name[]): Name {
  const name = (flagOf(call, "format") ?? (hasFlag(call, "json") ? "json" : "text")) as Name;
  if (!known.includes(name)) throw new UsageError(`There is no format ${quote(name)}. Give ${known.join(", ")}.`);
  if (hasFlag(call, "json") && name !== "json") throw new UsageError("Give --json or --format, not both.");
  return name;
}

export function parseCall({ operand, flags: known }: Command, args: string[]): Call {
  const options = Object.fromEntries(
    Object.entries(known).map(([name, { value, short }]) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  // Strict parsing would refuse a value that begins with a dash, and word its errors for programmers.
  const { tokens, positionals: paths } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = tokens
    .filter((token) => token.kind === "option")
    .map(({ name, rawName, value, inlineValue }): [string, string] => {
      if (!Object.hasOwn(known, name)) throw new UsageError(`There is no flag ${rawName}.`);
      const wanted = known[name].value;
      const missing = value === undefined || (!inlineValue && value.startsWith("--"));
      if (wanted && missing) throw new UsageError(`${rawName} needs a value: ${wanted}.`);
      if (!wanted && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
      return [name, value ?? ""];
    });
  if (paths.length === 0 && !operand.startsWith("["))
    throw new UsageError(`Name the ${operand.replace("...", "")} to read.`);
  if (paths.length > 1 && !operand.endsWith("...")) throw new UsageError(`Name one ${operand}, not ${paths.length}.`);
  return { paths, flags };
}
