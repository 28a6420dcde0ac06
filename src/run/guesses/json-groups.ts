import { GROUP_KEY } from "../../formats/json-groups";
import { quote } from "../../formats/refusal";
import { textOf } from "../columns";
import { countKeys } from "../keys";
import type { Manifest } from "../manifest";
import { answer, Doubt, offering } from "../refused";
import { fileOf, isGuessed, type Sheet } from "../sheet";
import { splitOf } from "../words";

/** The keys of groups that stand side by side are splits if they are splits' words. Others may be anything, so ask. */
export function guessGroups(sheet: Sheet, manifest: Manifest): void {
  const { table, roles } = sheet;
  if (!table.columns.has(GROUP_KEY) || Object.values(roles).flat().includes(GROUP_KEY)) return;
  const groups = textOf(table, GROUP_KEY);
  if (roles.split.length === 0 && isGuessed(manifest, "split") && groups.words.every((word) => splitOf(word))) {
    roles.split = [GROUP_KEY];
    return;
  }
  const known = [...roles.task, ...roles.split, ...roles.stream, ...roles.monitor].map((name) => textOf(table, name));
  const isToldAlready = countKeys([...known, groups], table.rows) === countKeys(known, table.rows);
  const byOutcome = groups.words.every((word) => /^(?:succe|fail)/i.test(word));
  if (isToldAlready || byOutcome || manifest.derive?.some(({ from }) => from === GROUP_KEY)) return;
  const question = offering(
    answer(roles.task.length > 0 ? "Rank within each group too" : "Each group is a task", manifest, {
      columns: { task: [...roles.task.slice(0, 1), GROUP_KEY] },
    }),
    ...(["stream", "monitor"] as const).map((role) =>
      answer(`Each group is a ${role}`, manifest, { columns: { [role]: GROUP_KEY } }),
    ),
  );
  const message = `The episodes stand in groups such as ${quote(groups.words[0])}, and no field says what those are.`;
  const remedy = `Name "${GROUP_KEY}" as the task, a part of it, or the stream, under "columns" in run.json.`;
  throw new Doubt({ file: fileOf(sheet), message, remedy }, question);
}
