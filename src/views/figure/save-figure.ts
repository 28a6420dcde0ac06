import type { LegendItem } from "../../charts/colors";
import { download } from "../shared/download";

/** Figures are for paper, so they take the light palette whatever the page's. */
function inLightColours<T>(frame: HTMLElement, read: (resolve: (color: string) => string) => T): T {
  frame.classList.add("light");
  try {
    const style = getComputedStyle(frame);
    return read((color) => color.replace(/var\((.*?)\)/, (_, name) => style.getPropertyValue(name).trim()));
  } finally {
    frame.classList.remove("light");
  }
}

export async function saveFigure(
  frame: HTMLElement | null,
  format: "svg" | "png",
  title: string,
  legend: LegendItem[],
  asked: Promise<string>,
): Promise<void> {
  const [{ figurePng, figureSvg }, provenance] = await Promise.all([import("../../charts/figure-file"), asked]);
  const chart = frame?.querySelector("svg");
  if (!frame || !chart) return;
  const svg = inLightColours(frame, (resolve) =>
    figureSvg({ chart, title, provenance, legend: legend.map((item) => ({ ...item, color: resolve(item.color) })) }),
  );
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["figure"]).join("-").slice(0, 80);
  download(`${name}.${format}`, format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await figurePng(svg));
}
