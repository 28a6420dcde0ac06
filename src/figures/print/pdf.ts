import { GState, type jsPDF } from "jspdf";
import { newPdf, PDF_FACE } from "./font";
import { printColor } from "./palette";
import type { Item, Paint, Scene, Text } from "./scene";

/** Fixed, so that the same figure is the same file, and tells nobody when or in which time zone it was made. */
const MADE = "D:20000101000000+00'00'";
const FILE_ID = "0".repeat(32);

const SHARE_BEFORE = { start: 0, middle: 0.5, end: 1 };

function write(pdf: jsPDF, { text, x, y, size, color, anchor, upright }: Text): void {
  // jsPDF aligns a turned text along the page, not along its baseline.
  const before = SHARE_BEFORE[anchor] * size * PDF_FACE.width(text);
  pdf.setFontSize(size).setTextColor(printColor(color));
  if (upright) pdf.text(PDF_FACE.set(text), x, y + before, { angle: 90 });
  else pdf.text(PDF_FACE.set(text), x - before, y);
}

function setPaint(pdf: jsPDF, { fill, stroke, width = 1, dash, opacity }: Paint): void {
  if (opacity !== undefined) pdf.setGState(new GState({ opacity, "stroke-opacity": opacity }));
  if (fill) pdf.setFillColor(printColor(fill));
  if (stroke) pdf.setDrawColor(printColor(stroke)).setLineWidth(width);
  if (dash) pdf.setLineDashPattern(dash, 0).setLineCap("butt");
}

function paint(pdf: jsPDF, item: Item): void {
  if (item.kind === "text") write(pdf, item);
  else if (item.kind === "image") pdf.addImage(item.jpeg, "JPEG", item.x, item.y, item.width, item.height);
  else {
    setPaint(pdf.saveGraphicsState(), item);
    if (item.kind === "circle") pdf.circle(item.x, item.y, item.radius, null);
    else {
      for (const [first, ...rest] of item.lines) {
        pdf.moveTo(first.x, first.y);
        for (const { x, y } of rest) pdf.lineTo(x, y);
        if (item.closed) pdf.close();
      }
    }
    if (item.fill && item.stroke) pdf.fillStroke();
    else if (item.fill) pdf.fill();
    else pdf.stroke();
    pdf.restoreGraphicsState();
  }
}

export function pdfOf({ width, height, items }: Scene): Uint8Array {
  const orientation = width > height ? "landscape" : "portrait";
  const pdf = newPdf({ format: [width, height], orientation, compress: true, floatPrecision: 2 });
  pdf.setCreationDate(MADE).setFileId(FILE_ID).setLineCap("round").setLineJoin("round");
  for (const item of items) paint(pdf, item);
  return new Uint8Array(pdf.output("arraybuffer"));
}
