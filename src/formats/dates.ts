const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const DOTTED = /^(\d\d?)\.(\d\d?)\.(\d{4})$/;
const NAMED = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*|([a-z]{3})[a-z]* (\d\d?)),?[ -](\d{4})$/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DATE_TIME =
  /^([\d./-]{8,10}|[\w ,-]{5,14}\d{4}),?[T _]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([AP]M)? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?$/i;

let lastDate = "";
let lastMidnight = Number.NaN;

function withMonthName(date: string): (string | number)[] {
  const [, dayFirst, monthSecond, month = monthSecond, day = dayFirst, year] = NAMED.exec(date) ?? [];
  return month ? [year, MONTHS.indexOf(month.toLowerCase()) + 1, day] : [];
}

function midnight(date: string): number {
  if (date === lastDate) return lastMidnight;
  const parts = YEAR_FIRST.exec(date)?.slice(1) ?? DOTTED.exec(date)?.slice(1).reverse() ?? withMonthName(date);
  const [year, month, day] = parts.map(Number);
  const moment = new Date(Date.UTC(year, month - 1, day));
  lastDate = date;
  lastMidnight = moment.getUTCMonth() === month - 1 ? moment.getTime() / 1000 : Number.NaN;
  return lastMidnight;
}

/**
 * Seconds since 1970, in UTC unless zoned; NaN for other text. 01/02/2026 is not read, as it names two days.
 * `Date.parse` would take local time, drop microseconds and differ between browsers.
 */
export function parseDateTime(text: string): number {
  const match = DATE_TIME.exec(text);
  if (!match) return Number.NaN;
  const [, date, hours, minutes, seconds = "0", half, sign, zoneHours, zoneMinutes = "0"] = match;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  const second = Number(seconds.replace(",", "."));
  if (hour > 23 || Number(minutes) > 59 || second >= 61) return Number.NaN;
  const zone = sign ? (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return midnight(date) + (hour * 60 + Number(minutes) - zone) * 60 + second;
}
