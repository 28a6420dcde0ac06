// What `import "timertrap"` gives in a page or a Web Worker.
import { fetchRun } from "../sources/fetch-run";
import { runOn } from "./platform";

runOn({
  readPaths: async (paths) =>
    (await Promise.all(paths.map((path) => fetchRun(new URL(path, location.href).href)))).flat(),
  withReading: (_, work) => work({}),
  readApp: async () => ({
    script: (await import("built-app/app.js?raw")).default,
    style: (await import("built-app/app.css?raw")).default,
  }),
});

export * from "./index";
