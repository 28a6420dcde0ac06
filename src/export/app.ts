/** The app's code as text, built to run from inside one HTML file. The script unpacks the real one and runs it. */
export interface App {
  script: string;
  style: string;
}

/** Where the built site keeps it. */
export const APP_FILES: App = { script: "standalone/app.js", style: "standalone/app.css" };

/** The ids of the elements that hold the app and the run in an exported page. */
export const ELEMENT_IDS = { script: "timertrap-script", style: "timertrap-style", run: "embedded-run" };

/** The unpacked script's hash, as a content policy names it. The packed one begins with it, in a comment. */
export function unpackedSource({ script }: App): string {
  return script.slice("/*".length, script.indexOf("*/"));
}
