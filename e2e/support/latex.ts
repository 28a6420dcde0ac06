import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Skip a test without them. `.ci/run` installs both. */
export const hasLatex = spawnSync("kpsewhich", ["booktabs.sty"]).status === 0;
export const hasPoppler = spawnSync("pdffonts", ["-v"]).status === 0;

/** Runs pdffonts, pdftotext or pdfinfo on a PDF's bytes. */
export const poppler = (tool, pdf) =>
  execFileSync(tool, tool === "pdftotext" ? ["-raw", "-", "-"] : ["-"], { input: pdf, encoding: "utf8" });

/**
 * Compiles an article of 5.5 by 9 inches, beside `files` from [name, content]. The faults are LaTeX's errors, letters
 * that it lacks, and all that is too wide or too tall.
 */
export function compileLatex(body, files = []) {
  const folder = mkdtempSync(join(tmpdir(), "timertrap-latex-"));
  const preamble = String.raw`\documentclass{article}\usepackage{booktabs,graphicx}\textwidth=5.5in\textheight=9in`;
  try {
    for (const [name, content] of files) writeFileSync(join(folder, name), content);
    writeFileSync(join(folder, "article.tex"), `${preamble}\n\\begin{document}\n${body}\n\\end{document}\n`);
    const flags = ["-interaction=nonstopmode", "-no-shell-escape", "article.tex"];
    const { status } = spawnSync("pdflatex", flags, { cwd: folder, stdio: "ignore" });
    const log = readFileSync(join(folder, "article.log"), "utf8");
    const faults = log.match(/^(?:! |Overfull |Missing character).*|Float too large.*/gm) ?? [];
    if (status !== 0) return { log, faults: [...faults, `pdflatex exited with ${status}`] };
    return { log, faults, pdf: readFileSync(join(folder, "article.pdf")) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const latexFaults = (body, files?) => compileLatex(body, files).faults;
