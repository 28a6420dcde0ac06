import { wellFormed } from "../export/markup";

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
export function detachedChart(chart: SVGSVGElement): { markup: string; width: number; height: number } {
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
