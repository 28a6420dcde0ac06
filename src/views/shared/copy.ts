import { Refusal } from "../../formats/refusal";

/** By the copy event, since `navigator.clipboard` is missing on plain http, as on lab servers. */
export function copyText(text: string): void {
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
