import { existsSync } from "node:fs";
import { version } from "../../package.json";
import { describeProblem, quote, Refusal } from "../formats/refusal";
import { withSpareThreads } from "../node/threads";
import { RefusedStudy, refusedOf } from "../run/refused";
import { asTyped, type Command, parseCall, UsageError } from "./call";
import { COMMANDS } from "./commands";
import { commandHelp, overview } from "./help";
import { questionText } from "./questions";
import { onOutputError, print, warn } from "./terminal";

const REFUSED = 1;
const MISUSED = 2;
const isHelp = (arg: string): boolean => arg === "--help" || arg === "-h";

async function dispatch([name, ...args]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") return print(version);
  if (name === "help" && args.length > 0) return dispatch([args[0], "--help"]);
  if (name === undefined || name === "help" || isHelp(name)) return print(overview());
  const command = COMMANDS.get(name);
  if (!command) {
    const hint = existsSync(name) ? ` To judge those logs, run "timertrap report ${asTyped([name])}".` : "";
    throw new UsageError(`There is no command ${quote(name)}.${hint}`);
  }
  if (args.some(isHelp)) return print(commandHelp(name, command));
  const call = parseCall(command, args);
  await withSpareThreads(call.paths, async () => (await command.load())(call));
}

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", onOutputError);
  process.stderr.on("error", () => process.exit());
  try {
    await dispatch(args);
  } catch (error) {
    const question = refusedOf(error)?.question;
    const operand = (): string => asTyped(parseCall(COMMANDS.get(args[0]) as Command, args.slice(1)).paths);
    process.exitCode = error instanceof UsageError ? MISUSED : REFUSED;
    if (error instanceof UsageError) {
      warn(`${error.message} See: timertrap ${COMMANDS.has(args[0]) ? `${args[0]} ` : ""}--help`);
    } else if (error instanceof RefusedStudy) {
      const ways = [
        `For the table, run: timertrap table ${operand()}`,
        `If they are one run after all: timertrap map ${operand()}`,
      ];
      warn([describeProblem(error.problems[0]), ...ways].join("\n"));
    } else if (question && question.answers.length > 0) {
      warn(`${(error as Error).message}\n\n${questionText(question)}\nTo answer, run: timertrap map ${operand()}`);
    } else if (error instanceof Refusal || (error instanceof Error && "syscall" in error)) warn(error.message);
    else warn(`This is a fault in timertrap, not in your files. Please report it.\n${(error as Error).stack}`);
  }
}
