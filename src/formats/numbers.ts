const POWERS = Array.from({ length: 16 }, (_, n) => Number(`1e${n}`));
const [ZERO, MINUS, POINT, COMMA] = [48, 45, 46, 44];

/**
 * A plain decimal of up to 15 digits, else NaN. Both the digits and the power of ten are then exact doubles, so one
 * division rounds as `Number` does, at a third of its cost and without its readings of "" and "0x10".
 */
export function shortDecimal(text: string, decimalComma: boolean): number {
  const { length } = text;
  const negative = text.charCodeAt(0) === MINUS;
  let whole = 0;
  let mark = -1;
  if (length > 17) return Number.NaN;
  for (let i = negative ? 1 : 0; i < length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) whole = whole * 10 + (code - ZERO);
    else if (mark < 0 && (code === POINT || (decimalComma && code === COMMA))) mark = i;
    else return Number.NaN;
  }
  const digits = length - (negative ? 1 : 0) - (mark < 0 ? 0 : 1);
  if (digits < 1 || digits > 15) return Number.NaN;
  const value = mark < 0 ? whole : whole / POWERS[length - mark - 1];
  return negative ? -value : value;
}

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const INFINITE = /^[-+]?inf(?:inity)?$/i;
const PYTHON_SCALAR = /^(?:np\.(?:float|int)\d+|tensor)\(([^,()]+)(?:,[^()]*)?\)$/;

/** NaN if the trimmed text is no number. */
export function parseNumber(text: string, decimalComma: boolean): number {
  if (DECIMAL.test(text)) return Number(text);
  const plain = (decimalComma ? text.replace(",", ".") : text).normalize("NFKC").replace("−", "-");
  if (DECIMAL.test(plain)) return Number(plain);
  if (INFINITE.test(plain)) return plain.startsWith("-") ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  const wrapped = PYTHON_SCALAR.exec(text);
  return wrapped ? parseNumber(wrapped[1], false) : Number.NaN;
}

export const isMissing = (text: string): boolean =>
  /^(?:-?nan|na|#?n\/a|none|null|nat|<na>|np\.float\d+\(nan\))?$/i.test(text);

/** Meant as a number, though not one that can be read safely: its column is refused rather than passed over. */
export const resemblesNumber = (text: string): boolean =>
  /^(?:[-+]?\d[\d.,']*[,']\d+(?:\.\d+)?|[-+]?[\d.,]+ ?[%-]|\([\d.]+\)|\.\.\.)$/.test(text);

/** The items of `[1, 2]` or `1 2`; null for other text, nested lists included. */
export function splitList(text: string, decimalComma: boolean): string[] | null {
  if (/^(?:\[[^[\]]*\]|\((?=.*,)[^[\]]*\))$/.test(text)) {
    const inner = text.slice(1, -1).replace(/['"]/g, "").trim().replace(/,$/, "");
    if (inner === "") return [];
    return inner.split(inner.includes(";") ? ";" : inner.includes(",") ? "," : /\s+/).map((item) => item.trim());
  }
  if (!/^\S+\s/.test(text)) return null;
  const items = text.split(/\s+/);
  const readable = (item: string): boolean =>
    !Number.isNaN(parseNumber(item, decimalComma)) || isMissing(item) || /^(?:true|false)$/i.test(item);
  return readable(items[0]) && readable(items[1]) ? items : null;
}

/** How a number uses its point or comma: 1.234 and 1,234 could also group thousands. */
export const MARKS = { point: 1, comma: 2, groupingPoint: 4, groupingComma: 8 };

export function markOf(text: string): number {
  const point = text.indexOf(".");
  const at = point < 0 ? text.indexOf(",") : point;
  if (at < 0) return 0;
  const grouping = at === text.length - 4 && /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  if (point < 0) return grouping ? MARKS.groupingComma : MARKS.comma;
  return grouping ? MARKS.groupingPoint : MARKS.point;
}
