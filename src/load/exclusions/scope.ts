import { unique } from "../../basics/arrays";
import { quote } from "../../formats/refusal";
import { LABELS, type Labels } from "../../run/study-file";
import { loosely, requireKnown, Stray } from "./names";
import type { Declaration } from "./read";

interface LabelledRun {
  id: string;
  labels: Labels;
}

/** A run among all the runs of its study, once their labels are known. */
export type PlaceInStudy = { own: LabelledRun; runs: LabelledRun[] } | "unplaced";

/** With its path and its labels' values as `wordsOf` gives them. */
interface NamedRun extends LabelledRun {
  path: string;
  values: string[];
}

/** Padded, so that a search finds whole words only. */
const wordsOf = (text: string): string => ` ${loosely(text)} `;

/** By a label's value, or by part or all of its path. A bare number is in too many paths to name one. */
function runsNamed(text: string, runs: NamedRun[]): NamedRun[] {
  const words = wordsOf(text);
  const mayBePath = /\p{L}/u.test(words);
  return runs.filter(
    ({ path, values }) => values.includes(words) || (mayBePath && (path.includes(words) || words.endsWith(path))),
  );
}

/** A column of notes may have any name, but one that names other runs and not this one was meant to narrow the row. */
function refuseIfForOthers({ at, labels, unread }: Declaration, runs: NamedRun[], ownId: string | undefined): void {
  const isMeant = (run: NamedRun): boolean =>
    LABELS.every((label) => labels[label] === undefined || labels[label] === run.labels[label]);
  const found = unread.find(({ text }) => {
    const named = text ? runsNamed(text, runs).filter(isMeant) : [];
    return named.length > 0 && !named.some(({ id }) => id === ownId);
  });
  if (!found) return;
  throw new Stray({
    ...at,
    message: `The column ${quote(found.column)} seems to name other runs, but is not read as a label.`,
    remedy: `Name runs in columns headed ${LABELS.map(quote).join(", ")}, and put notes in the reason.`,
  });
}

/**
 * Whether a row is meant for this run. A label narrows it to the runs that have its value.
 * Ids repeat between runs, so a label is never passed over.
 */
export function rowsMeantFor(place: PlaceInStudy | undefined): (row: Declaration) => boolean {
  if (place === "unplaced") return () => true;
  const runs = (place?.runs ?? []).map((run) => ({
    ...run,
    path: wordsOf(run.id),
    values: LABELS.flatMap((label) => run.labels[label] ?? []).map(wordsOf),
  }));
  const known = LABELS.map((label) => unique(runs.flatMap(({ labels }) => labels[label] ?? [])));
  return (row) => {
    for (const [l, label] of LABELS.entries()) {
      const name = row.labels[label];
      if (name === undefined) continue;
      if (known[l].length === 0) {
        throw new Stray({
          ...row.at,
          message: `The row is for the ${label} ${quote(name)}, but no run here is labelled with a ${label}.`,
          remedy: "Open the whole study, or empty that cell if the row holds for these logs and all their monitors.",
          code: "no-such-label",
        });
      }
      requireKnown(row, label, name, known[l]);
      if (name !== place?.own.labels[label]) return false;
    }
    refuseIfForOthers(row, runs, place?.own.id);
    return true;
  };
}
