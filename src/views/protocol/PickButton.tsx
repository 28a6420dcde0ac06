import type { ReactNode } from "react";
import type { SourceFile } from "../../formats/source-file";
import { pickedFiles } from "../../sources/picked-files";
import "../shared/FilePicker.css";

interface Props {
  multiple?: boolean;
  onPick(files: SourceFile[]): void;
  children: ReactNode;
}

export function PickButton({ multiple, onPick, children }: Props) {
  return (
    <label className="button file-picker">
      {children}
      <input
        type="file"
        multiple={multiple}
        className="visually-hidden"
        onChange={({ target }) => {
          if (target.files?.length) onPick(pickedFiles(target.files));
          target.value = "";
        }}
      />
    </label>
  );
}
