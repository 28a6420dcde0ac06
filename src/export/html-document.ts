import { sha256 } from "@noble/hashes/sha2.js";
import { strToU8 } from "fflate";
import { type App, contentPolicy, ELEMENT_IDS, unpackedSource } from "./app";
import { escapeMarkup } from "./text";

/** A multiple of three, so that pieces join without padding, and few enough for one call's arguments. */
const PIECE = 3 * 2 ** 12;

/** For short inputs only. */
const base64 = (bytes: Uint8Array): string => btoa(Reflect.apply(String.fromCharCode, null, bytes));

/** The bytes as base64 between two texts, in UTF-8. A large run is never held as a string. */
export function base64Between(before: string, bytes: Uint8Array, after: string): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const [head, tail] = [encoder.encode(before), encoder.encode(after)];
  const whole = new Uint8Array(head.length + 4 * Math.ceil(bytes.length / 3) + tail.length);
  whole.set(head);
  for (let at = 0; at < bytes.length; at += PIECE) {
    encoder.encodeInto(base64(bytes.subarray(at, at + PIECE)), whole.subarray(head.length + (at / 3) * 4));
  }
  whole.set(tail, whole.length - tail.length);
  return whole;
}

/** For what shows without the app. Where scripts run it waits, so that it shows only if the app fails to start. */
const PLAIN_STYLE = `
.static{color-scheme:light dark;max-width:80rem;margin:0 auto;padding:2rem 1rem;font:15px/1.5 Inter,system-ui,sans-serif}
.static h1{font-size:1.5rem;margin:0 0 1rem;overflow-wrap:anywhere}
.static p{margin:.5rem 0;overflow-wrap:anywhere}
.static div{overflow-x:auto;margin:1rem 0}
.static table{border-collapse:collapse;font-variant-numeric:tabular-nums;border-block:2px solid}
.static th,.static td{padding:.5rem .7rem;text-align:right;vertical-align:top;border-bottom:1px solid #8886}
.static td{white-space:nowrap}
.static tr>:first-child{text-align:left}
.static small{display:block;font-size:.8rem;font-weight:400;opacity:.8}
.static th small{width:15rem;overflow-wrap:anywhere}
.static h2{font-size:1.1rem;margin:1.5rem 0 0;overflow-wrap:anywhere}
.static aside{margin-bottom:1.5rem;padding:.75rem 1rem;border-left:4px solid #c98a00;background:#c98a0022}
.static code{font-size:.9em;font-weight:600}
.static a{color:light-dark(#0b62a4,#72b7ee)}
@media screen and (max-width:640px){
.static thead,.static td:empty{display:none}
.static table,.static tbody{display:block}
.static tbody tr{display:grid;grid-template-columns:repeat(2,minmax(0,1fr));border-bottom:1px solid #8886}
.static tbody :is(th,td){padding-inline:0 .5rem;border:0;text-align:left;white-space:normal;overflow-wrap:anywhere}
.static tbody th{grid-column:1/-1}
.static th small{width:auto}
.static td::before{content:attr(data-label);display:block;font-size:.8rem;font-weight:600}}
@keyframes wait{from{visibility:hidden}to{visibility:visible}}
@media (scripting:enabled){#root>.static{animation:wait 0s 3s both}}`;

const hashSource = (text: string): string => `'sha256-${base64(sha256(strToU8(text)))}'`;

/** A browser lets no page on disk fetch the files beside it. */
const UNSERVED = `<aside id="unserved" hidden><b>This site was opened from disk, where its links cannot load the logs.</b>
Put the folder on any web host, or serve it here: run <code>python3 -m http.server --bind 127.0.0.1</code> in it, and
open <a href="http://127.0.0.1:8000/">http://127.0.0.1:8000/</a>. The figures below need neither.</aside>`;
const SHOW_UNSERVED = 'document.getElementById("unserved").hidden = location.protocol !== "file:";';

interface Page {
  title: string;
  /** Markup that shows without the app. */
  plain: string;
  /** A page without it is a site's index. */
  app?: App;
  /** A zip for the app to open, and the fragment of a link to the view that it opens on. */
  run?: { archive: Uint8Array; view: string };
}

export function htmlDocument({ title, plain, app, run }: Page): Uint8Array<ArrayBuffer> {
  const policy = contentPolicy({
    script: app ? `${hashSource(app.script)} ${unpackedSource(app)}` : hashSource(SHOW_UNSERVED),
    style: [PLAIN_STYLE, ...(app ? [app.style] : [])].map(hashSource).join(" "),
    worker: "blob:",
  });
  const lines = [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">\n<link rel="icon" href="data:,">',
    `<title>${escapeMarkup(title)}</title>`,
    ...(app ? [`<style id="${ELEMENT_IDS.style}">${app.style}</style>`] : []),
    `<style>${PLAIN_STYLE}</style>\n</head>\n<body>`,
    ...(app
      ? [
          `<div id="root"><main class="static">${plain}</main></div>`,
          `<script type="module" id="${ELEMENT_IDS.script}">${app.script}</script>`,
        ]
      : [`<main class="static">${UNSERVED}${plain}</main>`, `<script>${SHOW_UNSERVED}</script>`]),
  ];
  const [start, end] = [lines.join("\n"), "\n</body>\n</html>\n"];
  if (!run) return new TextEncoder().encode(start + end);
  // The run comes last, so that a file that was cut off still has the app to say so.
  const block = `<script type="application/octet-stream" id="${ELEMENT_IDS.run}" data-link="${escapeMarkup(run.view)}">`;
  return base64Between(`${start}\n${block}`, run.archive, `</script>${end}`);
}

/**
 * Cells are markup, and headings are escaped text, which labels each cell on a phone. The frame takes the focus, so
 * that a wide table scrolls by keyboard.
 */
export function htmlTable(label: string, header: string[], rows: string[][]): string {
  const head = header.map((cell) => `<th scope="col">${cell}</th>`).join("");
  const labelled = (cell: string, at: number): string => `<td data-label="${header[at + 1]}">${cell}</td>`;
  const body = rows.map(([name, ...cells]) => `<tr><th scope="row">${name}</th>${cells.map(labelled).join("")}</tr>`);
  const table = `<table><thead><tr>${head}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table>`;
  return `<div role="region" aria-label="${label}" tabindex="0">${table}</div>`;
}

export const paragraphs = (texts: string[]): string => texts.map((text) => `<p>${escapeMarkup(text)}</p>`).join("\n");
