import type { Point } from "../../charts/geometry";
import { escapeMarkup } from "../../export/text";
import { printColor } from "./palette";
import type { Face, Item, Paint, Scene } from "./scene";

/** All have the widths that the figure was laid out with. */
const FAMILY = "Arial, Helvetica, Arimo, 'Liberation Sans', sans-serif";

const short = (value: number): number => Number(value.toFixed(2));

function element(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? short(value) : value}"`,
  );
  return `<${name}${pairs.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

const paintOf = ({ fill, stroke, width, dash, opacity }: Paint) => ({
  fill: fill ? printColor(fill) : "none",
  stroke: stroke && printColor(stroke),
  "stroke-width": stroke && width,
  "stroke-dasharray": dash?.join(" "),
  "stroke-linecap": dash && "butt",
  opacity,
});

function markup(item: Item, face: Face): string {
  if (item.kind === "lines") {
    const pathOf = (points: Point[]): string =>
      `M${points.map(({ x, y }) => `${short(x)} ${short(y)}`).join("L")}${item.closed ? "z" : ""}`;
    return element("path", { d: item.lines.map(pathOf).join(""), ...paintOf(item) });
  }
  const { x, y } = item;
  if (item.kind === "circle") return element("circle", { cx: x, cy: y, r: item.radius, ...paintOf(item) });
  if (item.kind === "image") return element("image", { x, y, width: item.width, height: item.height, href: item.jpeg });
  const transform = item.upright ? `rotate(-90 ${short(x)} ${short(y)})` : undefined;
  const type = { "font-size": item.size, "text-anchor": item.anchor, fill: printColor(item.color), transform };
  return element("text", { x, y, ...type }, escapeMarkup(face.set(item.text)));
}

/** Its text stays text, for an editor. The title and the caption are inside for a screen reader, but not drawn. */
export function svgOf({ width, height, items }: Scene, face: Face, title: string, caption: string): string {
  const contents = [
    element("title", {}, escapeMarkup(title)),
    element("desc", {}, escapeMarkup(caption)),
    element("rect", { width, height, fill: printColor("var(--surface)") }),
    ...items.map((item) => markup(item, face)),
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width: `${short(width)}pt`,
    height: `${short(height)}pt`,
    viewBox: `0 0 ${short(width)} ${short(height)}`,
    "font-family": FAMILY,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    role: "img",
  };
  return `${element("svg", attributes, `\n${contents.join("\n")}\n`)}\n`;
}
