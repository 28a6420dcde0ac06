import type { ReactNode } from "react";
import { pickedFiles } from "../../sources/picked-files";
import { attempt } from "../../state/ask";
import { openFiles } from "../../state/open";
import { warmSpare } from "../../worker/spare";
import "./FilePicker.css";

interface Props {
  folder?: boolean;
  className?: string;
  children: ReactNode;
}

/** Opens the chosen files, or the chosen folder, as a run. */
export function FilePicker({ folder, className = "", children }: Props) {
  return (
    <label className={`button file-picker screen-only ${className}`}>
      {children}
      <input
        type="file"
        multiple
        className="visually-hidden"
        {...(folder && { webkitdirectory: "" })}
        onClick={warmSpare}
        onChange={({ target }) => {
          if (!target.files?.length) return;
          const files = pickedFiles(target.files);
          // Or else choosing the same files again, once they are mended, would do nothing.
          target.value = "";
          attempt(() => openFiles(files));
        }}
      />
    </label>
  );
}
