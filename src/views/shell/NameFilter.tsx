import { useMemo, useState } from "react";
import { compareNames } from "../../basics/arrays";
import { nameShortener } from "../../basics/short-names";
import { counted, formatCount } from "../../formats/counts";
import { useStore, useWorkspace } from "../../state/context";
import { Dropdown } from "../shared/Dropdown";
import { TextField } from "../shared/Fields";
import "./NameFilter.css";

interface Props {
  noun: "task" | "stream";
  names: string[];
  titles?: (string | null)[];
  /** An empty list means all. */
  chosen: string[];
  onChange(chosen: string[]): void;
}

const LISTED = 100;
const SEARCHED_FROM = 12;

function Choices({ noun, names, titles, chosen, onChange }: Props) {
  const [search, setSearch] = useState("");
  const picked = new Set(chosen);
  const found = names
    .map((name, i) => ({ name, title: titles?.[i], label: titles?.[i] ? `${name}: ${titles[i]}` : name }))
    .filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => compareNames(a.name, b.name));
  const shortName = useMemo(() => nameShortener(names, 32), [names]);
  const shortTitle = useMemo(() => nameShortener(titles?.map((title) => title ?? "") ?? [], 38), [titles]);
  const toggle = (name: string, on: boolean): void =>
    onChange(names.filter((other) => (other === name ? on : picked.has(other))));
  return (
    <>
      <div className="row name-filter-head">
        <span className="muted">Report only on the ticked {noun}s.</span>
        <button type="button" className="quiet" disabled={chosen.length === 0} onClick={() => onChange([])}>
          Clear
        </button>
      </div>
      {names.length >= SEARCHED_FROM && <TextField label="Find" value={search} onChange={setSearch} />}
      <div className="name-filter">
        {found.slice(0, LISTED).map(({ name, title, label }) => (
          <label key={name} className="check" title={label}>
            <input
              type="checkbox"
              aria-label={label}
              checked={picked.has(name)}
              onChange={({ target }) => toggle(name, target.checked)}
            />
            <span>
              <bdi>{shortName(name)}</bdi>
              {title && <small className="muted">{shortTitle(title)}</small>}
            </span>
          </label>
        ))}
      </div>
      {found.length > LISTED && <p className="muted">Type to find any of {formatCount(found.length - LISTED)} more.</p>}
      {found.length === 0 && <p className="muted">No {noun} has that in its name.</p>}
    </>
  );
}

/** Narrows the report to some of the tasks, or some of the streams. */
export function NameFilter({ noun, names, titles }: Pick<Props, "noun" | "names" | "titles">) {
  const { changeSettings } = useWorkspace();
  const chosen = useStore(({ settings }) => settings[`${noun}s`]);
  const text =
    chosen.length === 1
      ? `${noun} ${nameShortener(names, 24)(chosen[0])}`
      : `${formatCount(chosen.length)} of ${counted(names.length, noun)}`;
  const some = <strong title={chosen.join(", ")}>{text}</strong>;
  return (
    <Dropdown label={chosen.length === 0 ? `All ${noun}s` : some}>
      <Choices
        noun={noun}
        names={names}
        titles={titles}
        chosen={chosen}
        onChange={(some) => changeSettings({ [`${noun}s`]: some })}
      />
    </Dropdown>
  );
}
