import { latexProse } from "../export/latex/text";
import type { PaperFigure } from "./figure";
import { TEXT_WIDTH, widthOf } from "./widths";

/** The float that holds the figure's PDF at its own size, so that its type keeps its size too. Only a narrower column shrinks it. */
export function latexFigure(figure: PaperFigure, inches: number): string {
  const float = widthOf(figure, inches) >= TEXT_WIDTH ? "figure*" : "figure";
  return `${[
    "% Needs \\usepackage{graphicx}.",
    `\\begin{${float}}`,
    "\\centering",
    String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\includegraphics{${figure.name}.pdf}}`,
    `\\caption{${latexProse(figure.caption)}}`,
    `\\label{fig:${figure.name}}`,
    `\\end{${float}}`,
  ].join("\n")}\n`;
}
