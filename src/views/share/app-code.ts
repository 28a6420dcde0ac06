import { APP_FILES, type App, ELEMENT_IDS } from "../../export/app";
import { Refusal } from "../../formats/refusal";

async function fetchText(path: string): Promise<string> {
  const response = await fetch(path).catch(() => null);
  // Some hosts answer any unknown path with their index page.
  if (response?.ok && !response.headers.get("content-type")?.includes("html")) return response.text();
  const message = "The app's own code, which this export holds, could not be fetched.";
  throw new Refusal({ file: path, message, remedy: "Check the connection, or use timertrap export." });
}

/** An exported page holds its code; the site keeps a copy beside itself. */
export async function appCode(): Promise<App> {
  const read = (part: keyof App): string | Promise<string> =>
    document.getElementById(ELEMENT_IDS[part])?.textContent ?? fetchText(APP_FILES[part]);
  const [script, style] = await Promise.all([read("script"), read("style")]);
  return { script, style };
}
