import { resolve } from "node:path";

/** jsPDF loads these to print HTML and SVG, which it is never asked to do. No build holds them. */
export const PDF_EXTRAS = ["html2canvas", "dompurify", "canvg"];

/** Only the distributions in use, which spares each build 85 kB to compile. */
export const STUDENT_T = { find: "ranjs/dist/ranjs.min.js", replacement: resolve("build/student-t.js") };

export const leftOut = (find: string) => ({ find, replacement: resolve("build/no-module.js") });
