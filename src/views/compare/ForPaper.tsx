import { useState } from "react";
import type { TableFormat } from "../../export/tables";
import { useWorkspace } from "../../state/context";
import { ENDINGS } from "../share/exports";
import { copyText } from "../shared/CopyButton";
import { Dropdown } from "../shared/Dropdown";
import { download } from "../shared/download";

const NAMES: Record<TableFormat, string> = { latex: "LaTeX", markdown: "Markdown", csv: "CSV" };

interface Props {
  /** What the buttons are called for a screen reader, and the saved file's name without its ending. */
  noun: string;
  stem: string;
  /** Undefined while the figures are out of date. A browser allows copying only in the click itself. */
  texts: Record<TableFormat, string> | undefined;
}

/** Copies or saves what is shown, in each format. */
export function ForPaper({ noun, stem, texts }: Props) {
  const { attempt } = useWorkspace();
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (format: TableFormat, label: string, className?: string) => (
    <button
      type="button"
      className={className}
      disabled={!texts}
      onBlur={() => setCopied(null)}
      onClick={() =>
        attempt(() => {
          copyText(texts?.[format] ?? "");
          setCopied(label + texts?.[format]);
        })
      }
    >
      <span aria-live="polite">{copied === label + texts?.[format] ? "Copied" : label}</span>
    </button>
  );
  return (
    <fieldset className="row screen-only for-paper" aria-label={`The ${noun}, for a paper`}>
      {copy("latex", "Copy LaTeX", "copy-latex")}
      <Dropdown label="Copy or save">
        <div>
          {(Object.keys(NAMES) as TableFormat[]).map((format) => (
            <div key={format} className="for-paper-format">
              {copy(format, `Copy as ${NAMES[format]}`, "quiet")}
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
