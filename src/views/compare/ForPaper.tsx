import type { TableFormat } from "../../export/tables";
import { ENDINGS } from "../share/exports";
import { CopyButton } from "../shared/CopyButton";
import { Dropdown } from "../shared/Dropdown";
import { download } from "../shared/download";

const NAMES: Record<TableFormat, string> = { latex: "LaTeX", markdown: "Markdown", csv: "CSV" };

interface Props {
  /** What the buttons are called for a screen reader, and the saved file's name without its ending. */
  noun: string;
  stem: string;
  /** Undefined while the figures are out of date. */
  texts: Record<TableFormat, string> | undefined;
}

/** Copies or saves what is shown, in each format. */
export function ForPaper({ noun, stem, texts }: Props) {
  return (
    <fieldset className="row screen-only for-paper" aria-label={`The ${noun}, for a paper`}>
      <CopyButton text={texts?.latex} className="copy-latex">
        Copy LaTeX
      </CopyButton>
      <Dropdown label="Copy or save">
        <div>
          {(Object.keys(NAMES) as TableFormat[]).map((format) => (
            <div key={format} className="for-paper-format">
              <CopyButton text={texts?.[format]} className="quiet">
                Copy as {NAMES[format]}
              </CopyButton>
              <button
                type="button"
                className="quiet"
                disabled={!texts}
                onClick={() => download(`${stem}.${ENDINGS[format]}`, texts?.[format] ?? "")}
              >
                Save .{ENDINGS[format]}
              </button>
            </div>
          ))}
        </div>
      </Dropdown>
    </fieldset>
  );
}
