import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { APP_FILES, type App } from "../export/app";

/** The package holds the built site beside the command. */
export const SITE_FOLDER = fileURLToPath(new URL("../site/", import.meta.url));

export async function readApp(): Promise<App> {
  const read = (path: string): Promise<string> => readFile(join(SITE_FOLDER, path), "utf8");
  return { script: await read(APP_FILES.script), style: await read(APP_FILES.style) };
}
