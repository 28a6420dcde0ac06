import { jsPDF, type jsPDFOptions } from "jspdf";
import { oneLineOf, spelledOut } from "../../export/text";
import ARIMO from "../font/arimo.ttf?inline";
import type { Face } from "./scene";

/** A PDF whose only font is ours. It embeds the letters that it uses. */
export function newPdf(options: jsPDFOptions = {}): jsPDF {
  const pdf = new jsPDF({ unit: "pt", putOnlyUsedFonts: true, ...options });
  pdf.addFileToVFS("arimo.ttf", ARIMO.slice(ARIMO.indexOf(",") + 1));
  pdf.addFont("arimo.ttf", "Arimo", "normal");
  return pdf.setFont("Arimo");
}

const font = newPdf().getFont().metadata;

/** 0 for a letter that the font lacks. */
const glyphOf = (letter: string): number => font.characterToGlyph(letter.codePointAt(0));

/** A letter that a viewer takes from another font is taken to be as wide as a Chinese one. */
function emsOf(text: string): number {
  let ems = 0;
  for (const letter of text) ems += glyphOf(letter) ? font.widthOfGlyph(glyphOf(letter)) / 1000 : 1;
  return ems;
}

/** jsPDF would drop a letter that the font lacks, and two names could then read alike. */
function printable(letter: string): string {
  const plain = [letter, letter.normalize("NFKC")].find((own) => [...own].every(glyphOf));
  return plain ?? spelledOut(letter);
}

const faceOf = (set: Face["set"]): Face => ({ set, width: (text) => emsOf(set(text)) });

export const SVG_FACE = faceOf(oneLineOf);
export const PDF_FACE = faceOf((text) => oneLineOf(text).replace(/[^ -~]/gu, printable));
