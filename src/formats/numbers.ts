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

/** A decimal of many digits, as Python prints a float, else NaN. A point rules out the "0x10" that `Number` takes too. */
export const longDecimal = (text: string): number =>
  text.length > 15 && text.length < 32 && (text.charCodeAt(1) === POINT || text.charCodeAt(2) === POINT)
    ? Number(text)
    : Number.NaN;

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const INFINITE = /^[-+]?inf(?:inity)?$/i;

/** NaN if the trimmed text is no number. */
export function parseNumber(text: string, decimalComma: boolean): number {
  if (DECIMAL.test(text)) return Number(text);
  const plain = (decimalComma ? text.replace(",", ".") : text).normalize("NFKC").replace("−", "-");
  if (DECIMAL.test(plain)) return Number(plain);
  if (INFINITE.test(plain)) return plain.startsWith("-") ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  const bare = withoutWrappers(text);
  return bare === text ? Number.NaN : parseNumber(bare, false);
}

const WRAPPER =
  /\b(?:(?:np|numpy)\.(?:float|u?int|bool|str)\w*|tensor|[aA]rray)\((\[[^()]*\]|[^,()[\]]+)(?:,\s*\w+=[^,()]*)*\)|\bnp\.(True|False)_/g;

/** Python's text for tensors and NumPy values as plain text: `tensor([0.3], device='cuda:0')` is `[0.3]`. */
export function withoutWrappers(text: string): string {
  const last = text[text.length - 1];
  if (last !== ")" && last !== "_" && !(last === "]" && /[)_]\]+$/.test(text.slice(-4)))) return text;
  return text.replace(WRAPPER, (_, inner = "", truth = "") => inner.trim().replace(/^'(.*)'$/, "$1") + truth);
}

/** The item of `[0.3]`, `[[True]]` or `['a']`, and "" for `[]`; null for other text, such as the name `[draft]`. */
export function onlyItem(text: string): string | null {
  const [, quoted, bare] = /^\[[[\s]*(?:['"]([^'"]*)['"]|([^\s,;[\]]*))[\]\s]*\]$/.exec(text) ?? [];
  return quoted ?? (bare !== undefined && isValue(bare, false) ? bare : null);
}

export const isBoolean = (text: string): boolean => /^(?:true|false)$/i.test(text);

export const isValue = (text: string, decimalComma: boolean): boolean =>
  !Number.isNaN(parseNumber(text, decimalComma)) || isMissing(text) || isBoolean(text);

export const isMissing = (text: string): boolean =>
  /^(?:-?nan|na|#?n\/a|none|null|nat|<na>|np\.float\d+\(nan\))?$/i.test(text);

/** Meant as a number, though not one that can be read safely: its column is refused rather than passed over. */
export const resemblesNumber = (text: string): boolean =>
  /^(?:[-+]?\d[\d.,']*[,']\d+(?:\.\d+)?|[-+]?[\d.,]+ ?[%-]|\([\d.]+\)|\.\.\.)$/.test(text);

/** The items of `[1, 2]`, `[[1], [2]]` or `1 2`; null for other text, other nested lists included. */
export function splitList(written: string, decimalComma: boolean): string[] | null {
  const text = written.startsWith("[[") ? `[${written.slice(1).replace(/\[\s*([^\s,[\]]+)\s*\]/g, "$1")}` : written;
  if (/^(?:\[[^[\]]*\]|\((?=.*,)[^[\]]*\))$/.test(text)) {
    const inner = text.slice(1, -1).replace(/['"]/g, "").trim().replace(/,$/, "");
    if (inner === "") return [];
    return inner.split(inner.includes(";") ? ";" : inner.includes(",") ? "," : /\s+/).map((item) => item.trim());
  }
  if (!/^\S+\s/.test(text)) return null;
  const items = text.split(/\s+/);
  return isValue(items[0], decimalComma) && isValue(items[1], decimalComma) ? items : null;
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

/** Ways to write a value from which its text can be told again: 7, 7.0, 0.25, true, True and TRUE. */
export const SPELLINGS = { whole: 1, pointZero: 2, fraction: 4, lower: 8, title: 16, upper: 32, other: 64 };

/** Only a plain whole number has as many digits before its point as its text has characters. */
export const isPlainWhole = (text: string, value: number): boolean =>
  text.length <= POWERS.length && value >= POWERS[text.length - 1];

/** Of text that `shortDecimal` has read as this value. */
export function spellingOf(text: string, value: number): number {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  const first = text.charCodeAt(start);
  const padded = first === ZERO && text.length > start + 1 && text.charCodeAt(start + 1) !== POINT;
  if (padded || first < ZERO || (value === 0 && start === 1)) return SPELLINGS.other;
  const last = text.charCodeAt(text.length - 1);
  if (!Number.isInteger(value)) {
    return last !== ZERO && Math.abs(value) >= 1e-6 && text.includes(".") ? SPELLINGS.fraction : SPELLINGS.other;
  }
  if (last === ZERO && text.length > 1 && text.charCodeAt(text.length - 2) === POINT) return SPELLINGS.pointZero;
  for (let i = start; i < text.length; i++) if (text.charCodeAt(i) < ZERO) return SPELLINGS.other;
  return SPELLINGS.whole;
}

/** False and true, by spelling. */
export const BOOLEAN_WORDS = new Map([
  [SPELLINGS.lower, ["false", "true"]],
  [SPELLINGS.title, ["False", "True"]],
  [SPELLINGS.upper, ["FALSE", "TRUE"]],
]);
