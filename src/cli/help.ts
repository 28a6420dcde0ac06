import type { Command } from "./call";
import { COMMANDS } from "./commands";

function listing(rows: string[][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join("\n");
}

export function overview(): string {
  return [
    "Judge robot failure monitors from logged runs.",
    "Usage: timertrap COMMAND [FLAGS]",
    listing([...COMMANDS].map(([name, { operand, summary }]) => [`${name} ${operand}`, summary])),
    "A RUN is a folder, a zip, a run.json or a data file. PATH... may also be the loose files of one run.\nA STUDY is a folder or zip of several runs, a study.json, or several RUNs.",
    listing([
      ["-h, --help", "show this, or a command's flags"],
      ["-v, --version", "show the version"],
    ]),
  ].join("\n\n");
}

export function commandHelp(name: string, { operand, summary, flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { short, value, help }]) => [
    `${short ? `-${short}, ` : ""}--${flag}${value ? ` ${value}` : ""}`,
    help,
  ]);
  return [
    `Usage: timertrap ${name} ${operand} [FLAGS]`,
    summary,
    listing([...rows, ["-h, --help", "show this"]]),
    ...("window" in flags ? ["Settings come from the defaults, then the run's protocol.json, then these flags."] : []),
  ].join("\n\n");
}
