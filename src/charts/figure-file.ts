import { escapeMarkup, wellFormed } from "../export/text";
import type { LegendItem } from "./chart";
import { OUTLINES } from "./colors";

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "opacity"];
const OUTLINE = ["stroke-linecap", "stroke-linejoin", "paint-order", "visibility"];
const TYPE = ["font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline"];

/** As attributes, which every editor reads and the page's content policy allows. */
function inlineStyle(original: Element, copy: Element): void {
  const style = getComputedStyle(original);
  for (const { name, value } of [...copy.attributes]) {
    if (/^(class|style|tabindex|data-)/.test(name) || value.includes("var(")) copy.removeAttribute(name);
  }
  const invisible = style.fill === "rgba(0, 0, 0, 0)" && style.stroke === "none";
  if (style.display === "none" || invisible) copy.remove();
  if (!(original instanceof SVGGeometryElement || original instanceof SVGTextContentElement)) return;
  for (const name of [...PAINT, ...OUTLINE, ...(original instanceof SVGTextContentElement ? TYPE : [])]) {
    copy.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
  }
}

/** A chart's contents as markup that needs none of the page's style sheets, and its size in pixels. */
function detachedChart(chart: SVGSVGElement): { markup: string; width: number; height: number } {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((original, i) => {
    inlineStyle(original, copies[i]);
  });
  const serializer = new XMLSerializer();
  const markup = wellFormed([...copy.children].map((child) => serializer.serializeToString(child)).join(""));
  const { width, height } = chart.viewBox.baseVal?.width ? chart.viewBox.baseVal : chart.getBoundingClientRect();
  return { markup, width: Math.ceil(width), height: Math.ceil(height) };
}

interface Figure {
  chart: SVGSVGElement;
  title: string;
  legend: LegendItem[];
  provenance: string;
}

/** Markup, and the y at which the next block starts. */
type Block = [markup: string, bottom: number];

const FAMILY = "Helvetica, Arial, sans-serif";
const INK = "#1b1f24";
const TITLE = { size: 14, weight: 700, fill: INK };
const LABEL = { size: 12, weight: 400, fill: INK };
const NOTE = { size: 10, weight: 400, fill: "#4d555e" };
type Type = typeof TITLE;

const MARGIN = 12;
const NARROWEST = 420;
const LEADING = 1.4;
const SWATCH = 24;
/** About 300 dots an inch at the size on screen. */
const PNG_SCALE = 3;

function measurer({ size, weight }: Type): (text: string) => number {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.font = `${weight} ${size}px ${FAMILY}`;
  return (text) => context.measureText(text).width;
}

/** Breaks at spaces, and inside a word only where it fits no line. */
function wrap(text: string, type: Type, room: number): string[] {
  const widthOf = measurer(type);
  const pieces = text.split(/(?<=\s)/).flatMap((word) => (widthOf(word) > room ? [...word] : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (widthOf(lines[lines.length - 1] + piece.trimEnd()) > room) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines;
}

function textBlock(text: string, type: Type, x: number, top: number, room: number): Block {
  const { size, weight, fill } = type;
  const lines = wrap(text, type, room);
  const step = Math.round(size * LEADING);
  const spans = lines.map((line, i) => `<tspan x="${x}" y="${top + size + i * step}">${escapeMarkup(line)}</tspan>`);
  const markup = `<text font-size="${size}" font-weight="${weight}" fill="${fill}">${spans.join("")}</text>`;
  return [markup, top + lines.length * step];
}

function swatch({ color, dashed, thin, shape }: LegendItem, x: number, y: number): string {
  const paint = escapeMarkup(color);
  const stroke = `fill="none" stroke="${paint}" stroke-width="${thin ? 1 : 2}"`;
  if (!shape) return `<path d="M${x} ${y}h18" ${stroke}${dashed ? ' stroke-dasharray="5 2"' : ""}/>`;
  return `<path d="M${x + 12} ${y}${OUTLINES[shape]}" ${shape === "cross" ? stroke : `fill="${paint}"`}/>`;
}

function legendBlock(items: LegendItem[], start: number, room: number): Block {
  const widthOf = measurer(LABEL);
  let [markup, x, top, bottom] = ["", 0, start, start];
  for (const item of items) {
    const width = SWATCH + Math.ceil(widthOf(item.label));
    if (x > 0 && x + width > room) [x, top] = [0, bottom];
    const [label, end] = textBlock(item.label, LABEL, MARGIN + x + SWATCH, top, room - SWATCH);
    markup += swatch(item, MARGIN + x, top + 8) + label;
    [x, bottom] = [x + width + 16, Math.max(bottom, end)];
  }
  return [markup, bottom];
}

/** The chart on white, under its title and legend and over the line that says where its numbers come from. */
function figureSvg({ chart, title, legend, provenance }: Figure): string {
  const drawn = detachedChart(chart);
  const room = Math.max(drawn.width, NARROWEST);
  const [heading, legendTop] = textBlock(title, TITLE, MARGIN, MARGIN, room);
  const [key, chartTop] = legendBlock(legend, legendTop + 4, room);
  const [note, bottom] = textBlock(provenance, NOTE, MARGIN, chartTop + drawn.height + 10, room);
  const [width, height] = [room + 2 * MARGIN, bottom + MARGIN];
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FAMILY}" role="img">`,
    `<title>${escapeMarkup(title)}</title><desc>${escapeMarkup(provenance)}</desc>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    heading,
    key,
    `<g transform="translate(${MARGIN + (room - drawn.width) / 2} ${chartTop})">${drawn.markup}</g>`,
    note,
    "</svg>\n",
  ].join("\n");
}

async function figurePng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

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

/** The chart inside `frame` as a file. Null if it is not drawn yet. */
export async function figureFile(
  frame: HTMLElement,
  format: "svg" | "png",
  { title, legend, provenance }: Omit<Figure, "chart">,
): Promise<File | null> {
  const chart = frame.querySelector("svg");
  if (!chart) return null;
  const svg = inLightColours(frame, (resolve) =>
    figureSvg({ chart, title, provenance, legend: legend.map((item) => ({ ...item, color: resolve(item.color) })) }),
  );
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["figure"]).join("-").slice(0, 80);
  const type = format === "svg" ? "image/svg+xml" : "image/png";
  return new File([format === "svg" ? svg : await figurePng(svg)], `${name}.${format}`, { type });
}
