import { type ReactNode, useState } from "react";
import { Refusal } from "../../formats/refusal";
import { useWorkspace } from "../../state/context";

/** Uses the copy event, since `navigator.clipboard` is missing on plain http, as on lab servers. */
function copyText(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied)
    throw new Refusal({ message: "The browser did not allow copying.", remedy: "Select the text and copy it." });
}

interface Props {
  /** Undefined while it is not ready: a browser allows copying only in the click itself. */
  text: string | undefined;
  className?: string;
  children?: ReactNode;
}

export function CopyButton({ text, className, children = "Copy" }: Props) {
  const { attempt } = useWorkspace();
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (): void => {
    copyText(text as string);
    setCopied(text as string);
  };
  return (
    <button
      type="button"
      className={className}
      disabled={text === undefined}
      aria-live="polite"
      onClick={() => attempt(copy)}
      onBlur={() => setCopied(null)}
    >
      {copied === text ? "Copied" : children}
    </button>
  );
}
