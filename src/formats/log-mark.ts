/** The first key of each line that Python's `timertrap.Log` writes. Such a line is one whole episode. */
const LOG_MARK = "timertrap_log";

const OPENING = `{"${LOG_MARK}":`;

/** The mark's value. */
export const LOG_FORMAT = 1;

/** 0 for a line that another program wrote. */
export const logFormatOf = (line: string): number =>
  line.startsWith(OPENING) ? Number.parseInt(line.slice(OPENING.length), 10) : 0;

export const isFromLog = ({ table }: { table: { columns: ReadonlyMap<string, unknown> } }): boolean =>
  table.columns.has(LOG_MARK);

/** Whether the last of a file's lines, which has no line end, is an episode that a crash tore. A whole one ends in a list. */
export const endsInTornEpisode = (lines: string[]): boolean =>
  lines.slice(-2).some((line) => line.startsWith(OPENING)) && !/\]\}\s*$/.test(lines[lines.length - 1]);
