/** Long enough for a browser that asks where to save. */
const KEEP_MS = 60_000;

export function download(name: string, content: Blob | string | Uint8Array): void {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
