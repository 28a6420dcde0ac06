import { loadPaths } from "../node/read-paths";
import type { Notice } from "../run/notice";
import type { Question, Reading } from "../run/reading";
import { describeColumn, describeTable, describeTransform } from "../run/reading-words";
import { refusedOf } from "../run/refused";
import { type TaskTally, tallyEpisodes } from "../run/tally";
import { type Call, hasFlag } from "./call";
import { alignedTable, oneLine, print } from "./terminal";

interface Inspection extends Reading {
  question?: Question;
  name?: string;
  origin?: string;
  counts: TaskTally[];
  notices: Notice[];
}

const clipped = (text: string): string => (text.length > 48 ? `${text.slice(0, 47)}…` : text);

function section(title: string, header: string[], rows: string[][]): string[] {
  return rows.length > 0 ? [`${oneLine(title)}\n${alignedTable({ header, rows })}`] : [];
}

function asText({ name, origin, tables, passedOver, monitors, counts, notices }: Inspection): string {
  return [
    ...(name === undefined ? [] : [oneLine(origin ? `${name} (${origin})` : name)]),
    ...tables.flatMap((table) =>
      section(
        describeTable(table),
        ["Column", "Taken for", "First values"],
        table.columns.map((column) => [
          column.name,
          describeColumn(column),
          clipped(column.examples.slice(0, 3).join(", ")),
        ]),
      ),
    ),
    ...section(
      "Passed over",
      ["File", "Why"],
      passedOver.map(({ path, reason }) => [path, reason]),
    ),
    ...section(
      "Monitors",
      ["Name", "Column", "Failure is", "Score", "Own threshold"],
      monitors.map(({ name, column = name, direction = "higher", transform, threshold }) => [
        name,
        column,
        direction,
        describeTransform(transform),
        threshold ?? "none",
      ]),
    ),
    ...section(
      "Episodes",
      ["Task", "Split", "Successes", "Failures", "Ends"],
      counts.map(({ task, split, successes, failures, ends }) => [
        task,
        split,
        `${successes}`,
        `${failures}`,
        ends.join(" to "),
      ]),
    ),
    ...notices.map(({ level, message }) => oneLine(`${level === "warning" ? "Warning" : "Note"}: ${message}`)),
  ].join("\n\n");
}

/** A refused run's question and reading are printed too, as far as it got, since they show what to correct. */
export async function inspect(call: Call): Promise<void> {
  const show = (inspection: Inspection): void =>
    print(hasFlag(call, "json") ? JSON.stringify(inspection, null, 2) : asText(inspection));
  try {
    const { name, manifest, reading, episodes, notices } = await loadPaths(call.paths);
    show({ name, origin: manifest.origin, ...reading, counts: tallyEpisodes(episodes), notices });
  } catch (error) {
    const { reading, question } = refusedOf(error) ?? {};
    const asked = question && question.answers.length > 0 ? { question } : {};
    if (reading) show({ ...asked, ...reading, counts: [], notices: [] });
    throw error;
  }
}
