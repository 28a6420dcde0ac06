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

interface Sources {
  script: string;
  style: string;
  worker: string;
}

/** Only our own code may run, whatever a run or a link holds. A run may be fetched from any host that a user names. */
export function contentPolicy({ script, style, worker }: Sources): string {
  return [
    "default-src 'none'",
    `script-src ${script}`,
    `style-src ${style}`,
    `worker-src ${worker}`,
    "img-src 'self' data: blob:",
    "media-src blob: http: https:",
    "connect-src http: https:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
