import type { ReactNode } from "react";
import type { SourceFile } from "../../formats/source-file";
import { pickedFiles } from "../../sources/picked-files";
import { useWorkspace } from "../../state/context";

interface Props {
  folder?: boolean;
  multiple?: boolean;
  className?: string;
  /** By default the files open as a run. */
  onPick?(files: SourceFile[]): unknown;
  children: ReactNode;
}

export function FilePicker({ folder, multiple = true, className = "", onPick, children }: Props) {
  const { attempt, runs, files: opener } = useWorkspace();
  return (
    <label className={`button file-picker screen-only ${className}`}>
      {children}
      <input
        type="file"
        multiple={multiple}
        className="visually-hidden"
        {...(folder && { webkitdirectory: "" })}
        onClick={runs.warmUp}
        onChange={({ target }) => {
          if (!target.files?.length) return;
          const files = pickedFiles(target.files);
          // Cleared, so that choosing the same files again still fires a change.
          target.value = "";
          attempt(() => (onPick ?? opener.choose)(files));
        }}
      />
    </label>
  );
}
