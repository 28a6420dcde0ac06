import { isUrl, pathOfUrl } from "../../formats/download";
import { quote, Refusal } from "../../formats/refusal";
import { isVideo } from "../../formats/video-files";
import { MANIFEST_FILE, type Manifest } from "../manifest";

/** An entry of `files` as a path inside the run, or as its URL. */
export function listedPath(entry: string): string {
  if (isUrl(entry)) return pathOfUrl(entry);
  const parts = entry.split(/[/\\]/);
  if (parts[0] === "" || parts.includes("..") || /^[a-z][a-z0-9+.-]*:/i.test(entry)) {
    const message = `The file ${quote(entry)} lies outside the run's folder.`;
    throw new Refusal({ file: MANIFEST_FILE, message, remedy: "Use a path inside the folder, or an http(s) URL." });
  }
  return parts.filter((part) => part !== "." && part !== "").join("/");
}

const sensorEntries = ({ sensors = [] }: Manifest): string[] =>
  sensors.map((entry) => (typeof entry === "string" ? entry : entry.file));

/** Every file that the manifest names and that has to be read, which no video has. */
export const listedEntries = (manifest: Manifest): string[] => [
  ...new Set([...(manifest.files ?? []).filter((entry) => !isVideo(entry)), ...sensorEntries(manifest)]),
];
