import Papa from "papaparse";

/** A small table that people edit and we read back. Text that a spreadsheet would run gets an apostrophe in front. */
export const csvText = (fields: string[], data: object[]): string =>
  `${Papa.unparse({ fields, data }, { newline: "\n", escapeFormulae: /^[=+\-@\t\r']/ })}\n`;

/** Without that apostrophe. */
export const unescaped = (word: string): string => word.replace(/^'(?=[=+\-@\t\r'])/, "");
