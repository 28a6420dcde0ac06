/** jsPDF loads these to print HTML and SVG, which it is never asked to do. No build holds them. */
export const PDF_EXTRAS = ["html2canvas", "dompurify", "canvg"];
