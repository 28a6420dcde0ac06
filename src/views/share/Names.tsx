import { useId } from "react";
import { groupBy } from "../../basics/arrays";
import { pluralOf, type Renaming, type ShownName, spaceOf } from "../../export/anonymous/kinds";
import { counted } from "../../formats/counts";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import "./Names.css";

interface Props {
  renaming: Renaming;
  onChange(renaming: Renaming): void;
}

const keyOf = ({ kind, name }: Pick<ShownName, "kind" | "name">): string => `${spaceOf(kind)} ${name}`;

function Row({ one, value, onChange }: { one: ShownName; value: string; onChange(to: string): void }) {
  const id = useId();
  return (
    <div className="names-row">
      <label htmlFor={id} className={value === one.name ? undefined : "names-replaced"}>
        <bdi>{one.name}</bdi>
      </label>
      <input
        id={id}
        type="text"
        spellCheck={false}
        value={value}
        placeholder={one.kind === "description" ? "left out" : undefined}
        aria-invalid={one.fault !== null}
        aria-describedby={one.fault ? `${id}-fault` : undefined}
        onChange={({ target }) => onChange(target.value)}
      />
      {one.fault && <small id={`${id}-fault`}>{one.fault}</small>}
    </div>
  );
}

function List({ names, renaming, onChange }: Props & { names: ShownName[] | undefined }) {
  if (!names) return <Pending />;
  if (names.length === 0) return <p className="muted">Files, tables and saved charts hold no name of yours.</p>;
  const chosen = new Map(renaming.map((entry) => [keyOf(entry), entry]));
  const typed = (one: ShownName): string => chosen.get(keyOf(one))?.to ?? one.proposal;
  function change(some: ShownName[], to: (one: ShownName) => string): void {
    const changed = new Map(chosen);
    for (const one of some) changed.set(keyOf(one), { kind: one.kind, name: one.name, to: to(one) });
    onChange([...changed.values()]);
  }
  function action(own: ShownName[]) {
    const withheld = own.filter(({ isWithheld }) => isWithheld);
    const areKept = withheld.every((one) => typed(one) === one.name);
    const toggle = (): void => change(withheld, ({ name, proposal }) => (areKept ? proposal : name));
    return (
      withheld.length > 0 && (
        <button type="button" className="quiet" onClick={toggle}>
          {areKept ? "Withhold them again" : "Keep the originals"}
        </button>
      )
    );
  }
  return (
    <>
      <p className="muted">
        Files, tables and saved charts hold the {counted(names.length, "name")} on the right, and no other words of
        yours. Change any that could give you away. Paths, names taken from files, and free text are withheld unless you
        keep them.
      </p>
      <section className="names" aria-label="Names in the anonymous export">
        {[...groupBy(names, ({ kind }) => kind)].map(([kind, own]) => (
          <fieldset key={kind} aria-label={pluralOf(kind)}>
            <div className="names-head">
              <strong>{pluralOf(kind)}</strong>
              {action(own)}
            </div>
            {own.map((one) => (
              <Row key={one.name} one={one} value={typed(one)} onChange={(to) => change([one], () => to)} />
            ))}
          </fieldset>
        ))}
      </section>
    </>
  );
}

/** The charts of the run that is being looked into are of that run alone, so its own names are shown too. */
function OfStudyAndRun(props: Props) {
  const [ofStudy, ofRun] = [useQuery("studyNames", props.renaming).data, useQuery("names", props.renaming).data];
  const listed = new Set(ofStudy?.map(keyOf));
  return (
    <List {...props} names={ofStudy && ofRun && [...ofStudy, ...ofRun.filter((one) => !listed.has(keyOf(one)))]} />
  );
}

function OfOne({ query, ...props }: Props & { query: "names" | "studyNames" }) {
  return <List {...props} names={useQuery(query, props.renaming).data} />;
}

/** Every name that an anonymous export would hold, to be read and changed before anything is saved. */
export function Names({ noun, ...props }: Props & { noun: "run" | "study" }) {
  const hasRun = useStore(({ run }) => run !== null);
  if (noun === "study" && hasRun) return <OfStudyAndRun {...props} />;
  return <OfOne query={noun === "run" ? "names" : "studyNames"} {...props} />;
}
