import { type ReactNode, useState } from "react";
import { attempt } from "../../state/ask";
import { copyText } from "./copy";

export function CopyButton({ text, children = "Copy" }: { text: string; children?: ReactNode }) {
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (): void => {
    copyText(text);
    setCopied(text);
  };
  return (
    <button type="button" aria-live="polite" onClick={() => attempt(copy)} onBlur={() => setCopied(null)}>
      {copied === text ? "Copied" : children}
    </button>
  );
}
