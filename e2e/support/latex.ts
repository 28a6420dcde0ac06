import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Skip a test without it. `.ci/run` installs it. */
export const hasLatex = spawnSync("kpsewhich", ["booktabs.sty"]).status === 0;

/** Compiles a table on a page of 5.5 by 9 inches. Gives LaTeX's errors, and all that is too wide or too tall. */
export function latexFaults(table) {
  const folder = mkdtempSync(join(tmpdir(), "timertrap-latex-"));
  const preamble = String.raw`\documentclass{article}\usepackage{booktabs}\textwidth=5.5in\textheight=9in`;
  try {
    writeFileSync(join(folder, "table.tex"), `${preamble}\n\\begin{document}\n${table}\n\\end{document}\n`);
    const flags = ["-interaction=nonstopmode", "-no-shell-escape", "table.tex"];
    const { status } = spawnSync("pdflatex", flags, { cwd: folder });
    const faults =
      readFileSync(join(folder, "table.log"), "utf8").match(/^(?:! |Overfull ).*|Float too large.*/gm) ?? [];
    return status === 0 || faults.length > 0 ? faults : [`pdflatex exited with ${status}`];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
