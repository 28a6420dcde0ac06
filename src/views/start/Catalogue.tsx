import type { ReactNode } from "react";
import { PUBLIC_RUNS, PUBLIC_STUDY } from "../../../public-runs/catalogue";
import { SAMPLE_STUDY, SAMPLES } from "../../../sample-runs/catalogue";
import { useWorkspace } from "../../state/context";
import { Section } from "../shared/Section";
import "./Catalogue.css";

interface EntryProps {
  title: string;
  description: string;
  url: string;
  children?: ReactNode;
}

function Entry({ title, description, url, children }: EntryProps) {
  const { openUrl } = useWorkspace().runs;
  return (
    <li>
      <button type="button" className="plain" onClick={() => openUrl(url)}>
        {title}
      </button>
      {children && <small className="muted">{children}</small>}
      <p className="muted">{description}</p>
    </li>
  );
}

export function Catalogue() {
  // Made here, so that the one-file export, which has no catalogue, holds none of its names.
  const samples = [
    ...SAMPLES.map((sample) => ({ ...sample, url: `samples/${sample.folder}/run.json` })),
    { ...SAMPLE_STUDY, url: `samples/${SAMPLE_STUDY.folder}/study.json` },
  ];
  return (
    <div className="columns catalogues">
      <Section title="Try a simulated sample" lead="Each is made to show one thing.">
        <ul className="catalogue">
          {samples.map(({ url, title, description }) => (
            <Entry key={url} title={title} description={description} url={url} />
          ))}
        </ul>
      </Section>
      <Section title="Or a public run" lead="Real logs, fetched from their authors on GitHub when you click.">
        <ul className="catalogue">
          {[...PUBLIC_RUNS, PUBLIC_STUDY].map(({ title, description, url, credit, source, licence }) => (
            <Entry key={url} title={title} description={description} url={url}>
              <a href={source} target="_blank" rel="noreferrer">
                {credit}
              </a>
              , {licence}
            </Entry>
          ))}
        </ul>
      </Section>
    </div>
  );
}
