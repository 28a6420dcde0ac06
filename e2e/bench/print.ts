/** Blank for what could not be measured. */
export const ms = (time) =>
  Number.isNaN(time) ? "" : time < 1000 ? `${Math.round(time)} ms` : `${(time / 1000).toFixed(2)} s`;
export const times = (ratio) => `${ratio.toFixed(2)}×`;
export const count = (number) => number.toLocaleString("en");
export const against = (target, met) => `${target}: ${met ? "met" : "MISSED"}`;

/** Markdown, a row at a time, so that a long run shows its progress. */
export function startTable(title, ...header) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...header);
  row(...header.map(() => "---"));
  return row;
}
