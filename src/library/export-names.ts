import { listSome } from "../basics/arrays";
import { NAME_KINDS, pluralOf, type Renaming, type ShownName, spaceOf } from "../export/anonymous/kinds";
import { type FoundName, shownNames } from "../export/anonymous/names";
import { quote, Refusal } from "../formats/refusal";

export interface NameRequest {
  /** A name, or KIND:NAME, with what an anonymous export is to call it. */
  renames?: [name: string, to: string][];
  /** Kinds of name that stay as they are, though they come from files. */
  keep?: string[];
  /** Shows the names before anything is made, and may choose others. */
  review?(namesUnder: (renaming: Renaming) => ShownName[], renaming: Renaming): Promise<Renaming>;
}

const LISTED = 12;

/** A bare name is renamed in every kind that has it. */
export function renamingOf(names: ShownName[], [wanted, to]: [string, string]): Renaming {
  const isOfKind = ({ kind, name }: ShownName): boolean =>
    NAME_KINDS.some((other) => spaceOf(other) === spaceOf(kind) && wanted === `${other}:${name}`);
  const meant = names.filter((one) => one.name === wanted || isOfKind(one));
  if (meant.length > 0) return meant.map(({ kind, name }) => ({ kind, name, to }));
  const known = listSome(
    names.map(({ name }) => quote(name)),
    LISTED,
  );
  const remedy = known ? `Rename one of ${known}.` : "It holds no name to change.";
  throw new Refusal({ message: `The export holds no name ${quote(wanted)}.`, remedy });
}

function keeping(names: ShownName[], wanted: string): Renaming {
  const kind = NAME_KINDS.find((one) => [one, pluralOf(one)].includes(wanted));
  if (kind) return names.filter((one) => one.kind === kind).map(({ name }) => ({ kind, name, to: name }));
  throw new Refusal({
    message: `No kind of name is called ${quote(wanted)}.`,
    remedy: `Give ${NAME_KINDS.join(", ")}.`,
  });
}

export async function chosenRenaming(found: FoundName[], request: NameRequest): Promise<Renaming> {
  const { renames = [], keep = [], review } = request;
  const names = shownNames(found, []);
  const renaming = [
    ...keep.flatMap((kind) => keeping(names, kind)),
    ...renames.flatMap((pair) => renamingOf(names, pair)),
  ];
  return review ? review((chosen) => shownNames(found, chosen), renaming) : renaming;
}
