import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { latexParagraph } from "../../export/latex/text";
import { useStore } from "../../state/context";
import { useInches, WidthField } from "../figure/WidthField";
import { CopyButton } from "../shared/CopyButton";
import { CheckField } from "../shared/Fields";
import { Pending } from "../shared/Pending";
import { useAction } from "../shared/use-action";
import { type Exports, saveTable } from "./exports";

/**
 * A text is written before it is offered, since a browser allows copying only in the click itself. Nothing that it
 * depends on can change while it is shown, but for the run and what its key holds.
 */
function Written({ write, children }: { write(): Promise<string>; children(text: string): ReactNode }) {
  const [text, setText] = useState<string>();
  const { act, alert } = useAction("The text could not be written");
  const reading = useStore(({ run, study }) => run ?? study);
  const start = useEffectEvent(() => act(async () => setText(await write())));
  // biome-ignore lint/correctness/useExhaustiveDependencies: a watched run is another object at each reading
  useEffect(() => void start(), [reading]);
  return text === undefined ? (alert ?? <Pending />) : <div className="stack">{children(text)}</div>;
}

/** Its content is computed only once it is opened. */
function Opened({ summary, children }: { summary: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

interface Props {
  exports: Exports;
  noun: "run" | "study";
  /** Changes with what `exports` gives. */
  version: string;
  button(label: string, save: () => Promise<void>): ReactNode;
}

export function PaperPart({ exports, noun, version, button }: Props) {
  const { inches } = useInches();
  const [wantsTasks, setByTask] = useState(false);
  const [remark, setRemark] = useState<string | null>(null);
  const [progress, setProgress] = useState<{ value?: number; max?: number } | null>(null);
  const byTask = wantsTasks && noun === "run";
  async function saveAll(): Promise<void> {
    setProgress({});
    try {
      const [{ saveFigures }, figures] = await Promise.all([import("../figure/save"), exports.figures()]);
      const onProgress = (value: number): void => setProgress({ value, max: figures.length });
      setRemark(await saveFigures(`${exports.stem}-figures.zip`, figures, inches, onProgress));
    } finally {
      setProgress(null);
    }
  }
  return (
    <>
      <div className="row">
        {button("LaTeX", () => saveTable(exports, "latex", byTask))}
        {button("Markdown", () => saveTable(exports, "markdown", byTask))}
        {button("CSV", () => saveTable(exports, "csv", byTask))}
        {noun === "run" && <CheckField label="Ranking by task" checked={wantsTasks} onChange={setByTask} />}
      </div>
      <p className="muted">The {noun}'s table, with its counts, intervals, settings and status.</p>
      <div className="row">
        {button("All figures", saveAll)}
        <WidthField />
        {progress && <progress aria-label="Figures printed" {...progress} />}
      </div>
      <p className="muted">
        A zip with each as PDF and SVG, its data and its caption. A chart also saves itself. {remark}
      </p>
      <Opened summary="Table to copy">
        <Written key={`${version} ${byTask}`} write={() => exports.table("latex", byTask)}>
          {(latex) => (
            <>
              <textarea className="quoted latex-source" aria-label="The table in LaTeX" readOnly value={latex} />
              <CopyButton text={latex}>Copy table as LaTeX</CopyButton>
            </>
          )}
        </Written>
      </Opened>
      <Opened summary="Methods paragraph">
        <Written key={version} write={exports.methods}>
          {(text) => (
            <>
              <p className="quoted">{text}</p>
              <div className="row">
                <CopyButton text={text}>Copy paragraph</CopyButton>
                <CopyButton text={latexParagraph(text)}>Copy as LaTeX</CopyButton>
              </div>
            </>
          )}
        </Written>
      </Opened>
    </>
  );
}
