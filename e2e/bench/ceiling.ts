import { readFileSync } from "node:fs";
import { SITE, withBrowser } from "./measure";

/** A worker that only reads its share of the file, runs PapaParse on it and makes numbers of the scores and times. */
function parseShare() {
  self.onmessage = async ({ data: { file, share, shares } }) => {
    const size = 2 ** 20;
    let sum = 0;
    for (let at = share * size; at < file.size; at += shares * size) {
      const text = new TextDecoder().decode(await file.slice(at, at + size).arrayBuffer());
      const step = ({ data }) => {
        sum += +data[2] + +data[4] + +data[5] + +data[6] + +data[7];
      };
      Papa.parse(text, { delimiter: ",", newline: "\n", fastMode: false, step });
    }
    postMessage(sum);
  };
}

const SOURCE = `const __name = (f) => f; const window = self; ${readFileSync("node_modules/papaparse/papaparse.min.js", "utf8")}\n(${parseShare})()`;

/** How long the parser alone takes on all cores, with warm workers: no reader that is built on it can be faster. */
export const timeParserAlone = (file) =>
  withBrowser(async (page) => {
    await page.route(SITE, (route) => route.fulfill({ contentType: "text/html", body: "<input type=file>" }));
    await page.goto(SITE);
    await page.locator("input").setInputFiles(file);
    return page.evaluate(async (source) => {
      const shares = navigator.hardwareConcurrency;
      const workers = Array.from({ length: shares }, () => new Worker(URL.createObjectURL(new Blob([source]))));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const [file] = document.querySelector("input").files;
      const started = performance.now();
      const parse = (worker, share) =>
        new Promise((resolve, reject) =>
          Object.assign(worker, { onmessage: resolve, onerror: reject }).postMessage({ file, share, shares }),
        );
      await Promise.all(workers.map(parse));
      return performance.now() - started;
    }, SOURCE);
  });
