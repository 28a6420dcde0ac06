import { asText, type Text, wordAt } from "../../formats/column";
import { unescaped } from "../../formats/csv-text";
import { type Plan, plainName, type Use } from "../../formats/plan";
import { FileReading } from "../../formats/read-file";
import { type Problem, quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { StoredTable, type Table } from "../../formats/table";
import { SPLITS, type Split } from "../../run/episodes";
import type { Manifest } from "../../run/manifest";
import { IDENTITY_ROLES, ROLE_NAMES } from "../../run/roles";
import { LABEL_NAMES, LABELS, type Labels } from "../../run/study-file";
import { splitOf, truthOf } from "../../run/words";
import { findColumn, textOf } from "../columns";
import { isIndex } from "../mapping/monitors";

/** A row of exclusions.csv, with undefined for what it leaves unsaid. */
export interface Declaration {
  task?: string;
  episode: string;
  stream?: string;
  split?: Split;
  reason: string;
  /** It says that no log has the episode, so its id is no slip. */
  isLost: boolean;
  /** In a study: the runs that it is meant for. */
  labels: Labels;
  /** Its text in the columns that nothing above is read from. */
  unread: { column: string; text: string | undefined }[];
  at: Pick<Problem, "file" | "place">;
}

type IdentityRole = (typeof IDENTITY_ROLES)[number];

const REASON_NAMES = ["reason", "reasons", "why", "cause", "note", "notes", "comment"];
const LOST = "lost";
/** Such a number may equal a seed, but its heading says what it counts. */
const OWN_NUMBER = /^(?:task|episode)(?:id|idx|index)$/;
const LARGEST_BYTES = 2 ** 22;

/** The ways to spell a role, each one column or several: the role's own name, the logs' columns, then the usual names. */
function spellings(role: IdentityRole, { columns = {} }: Manifest): string[][] {
  const logged = [columns[role] ?? []].flat();
  const own = logged.length > 1 ? [logged, [role]] : [[role], logged];
  return [...own, ...ROLE_NAMES[role].map((name) => [name])].filter((names) => names.length > 0);
}

function planFor(manifest: Manifest): Plan {
  const uses = (names: readonly string[], use: Use): [string, Use][] => names.map((name) => [plainName(name), use]);
  const named = IDENTITY_ROLES.flatMap((role) =>
    uses(spellings(role, manifest).flat(), role === "episode" ? "episode" : "id"),
  );
  return {
    named: new Map([...uses([...REASON_NAMES, LOST, ...Object.values(LABEL_NAMES).flat()], "id"), ...named]),
    guessed: new Map(),
    otherwise: "spare",
  };
}

interface Field {
  columns: string[];
  at: (row: number) => string | undefined;
}

/** Reads the first spelling that the table has. Several columns are joined as a run joins them. */
function fieldOf(table: Table, ways: string[][]): Field | null {
  const columns = ways
    .map((names) => names.map((name) => findColumn(table, name)))
    .find((found): found is string[] => found.every(Boolean));
  if (!columns) return null;
  const texts = columns.map((name) => textOf(table, name));
  return {
    columns,
    at: (row) => texts.flatMap((text) => unescaped(wordAt(text, row) ?? "") || []).join(" / ") || undefined,
  };
}

/** Every other column that may name runs, also one whose heading lost to a better spelling. */
function columnsBeside(table: Table, fields: (Field | null)[]): { column: string; text: Text }[] {
  const read = fields.flatMap((field) => field?.columns ?? []);
  return [...table.columns].flatMap(([column, cells]) => {
    if (read.includes(column) || OWN_NUMBER.test(plainName(column))) return [];
    // An index's numbers only count rows, but its words may name runs.
    const text = isIndex(column) ? cells.text : asText(cells, table.rows, table.rows);
    return text ? [{ column, text }] : [];
  });
}

export async function readDeclarations(file: SourceFile, manifest: Manifest): Promise<Declaration[]> {
  if (file.blob.size > LARGEST_BYTES) {
    const remedy = "If it is a log, give it another name.";
    throw new Refusal({
      file: file.path,
      message: "It is larger than 4 MB, too large for a list of exclusions.",
      remedy,
    });
  }
  const plan = planFor(manifest);
  const table = new StoredTable([await new FileReading({}).read(file, plan)]).under(plan) as Table;
  if (table.rows === 0) return [];
  const [stream, split, task, episode] = IDENTITY_ROLES.map((role) => fieldOf(table, spellings(role, manifest)));
  const firstOf = (names: string[]) =>
    fieldOf(
      table,
      names.map((name) => [name]),
    );
  const [reason, lost] = [firstOf(REASON_NAMES), firstOf([LOST])];
  if (!episode || !reason) {
    throw new Refusal({
      file: file.path,
      message: `It has no column ${quote(episode ? "reason" : "episode")}.`,
      remedy: "Give it the header task,episode,reason, and a row for each lost or spoiled episode.",
    });
  }
  // A seed that the logs take for a stream is no repeat.
  const taken = IDENTITY_ROLES.flatMap((role) => spellings(role, manifest).flat()).map(plainName);
  const labels = LABELS.map((label) => ({
    label,
    field: firstOf(LABEL_NAMES[label].filter((name) => !taken.includes(name))),
  }));
  const others = columnsBeside(table, [
    stream,
    split,
    task,
    episode,
    reason,
    lost,
    ...labels.map(({ field }) => field),
  ]);
  const problems: Problem[] = [];
  const declarations = Array.from({ length: table.rows }, (_, row): Declaration => {
    const [at, splitWord] = [table.locate(row), split?.at(row)];
    const declaration = {
      task: task?.at(row),
      episode: episode.at(row) ?? "",
      stream: stream?.at(row),
      split: splitWord === undefined ? undefined : splitOf(splitWord, manifest.values?.split),
      reason: reason.at(row) ?? "",
      isLost: truthOf(lost?.at(row) ?? "") === true,
      labels: Object.fromEntries(labels.map(({ label, field }) => [label, field?.at(row)])),
      unread: others.map(({ column, text }) => ({ column, text: wordAt(text, row) })),
      at,
    };
    const refuse = (message: string, remedy: string): number => problems.push({ ...at, message, remedy });
    if (!declaration.episode) refuse("The row names no episode.", "Give its id, also if its log is lost.");
    else if (!declaration.reason) refuse("The row gives no reason.", 'Say what happened, such as "emergency stop".');
    if (splitWord && !declaration.split)
      refuse(`${quote(splitWord)} is no split.`, `Write ${SPLITS.join(", ")} or nothing.`);
    return declaration;
  });
  if (problems.length > 0) throw new Refusal(problems);
  return declarations;
}
