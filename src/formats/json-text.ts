import { checkLimit, LIMITS } from "./limits";
import { quote } from "./refusal";

const [COMMA, OPEN_BRACKET, OPEN_BRACE] = [44, 91, 123];

/** The index after the string that opens at `start`. */
function skipString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - 1 - escapes] === "\\") escapes++;
    if (escapes % 2 === 0) return at + 1;
  }
  return text.length;
}

const BARE_WORDS = /NaN|Infinity/g;
const BARE_WORDS_AND_LONG_INTEGERS = /NaN|Infinity|(?<=": ?)\d{16,}(?![\d.eE])/g;

/**
 * Python writes bare NaN and Infinity, which JSON lacks, and integers that a double would round, such as ids from a
 * clock. Outside strings they become null, an overflowing number and a string. Quotes must be balanced within the text.
 */
export function toStrictJson(text: string): string {
  const hasLongIntegers = /": ?\d{16}/.test(text);
  if (!hasLongIntegers && !text.includes("NaN") && !text.includes("Infinity")) return text;
  let outsideFrom = 0;
  let opening = text.indexOf('"');
  return text.replace(hasLongIntegers ? BARE_WORDS_AND_LONG_INTEGERS : BARE_WORDS, (word, at: number) => {
    while (opening >= 0 && opening < at) {
      outsideFrom = skipString(text, opening);
      opening = text.indexOf('"', outsideFrom);
    }
    if (at < outsideFrom) return word;
    return word === "NaN" ? "null" : word === "Infinity" ? "1e999999" : `"${word}"`;
  });
}

export interface JsonFault {
  /** An index into the text. */
  at: number;
  message: string;
  remedy: string;
}

const TOKEN = /\s*(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?(?![\w.])|true\b|false\b|null\b|\w+|\S|$)/y;
const PYTHON_TOKEN = /^(?:True|False|None|nan|inf|np|tensor|array|')$/;

function faultAt(at: number, token: string): JsonFault {
  const message = "This is not valid JSON";
  if (token === "")
    return { at, message: `${message}: it ends too soon.`, remedy: "It may be cut off: write the file again." };
  if (!PYTHON_TOKEN.test(token)) {
    return {
      at,
      message: `${message}: ${quote(token)} cannot stand here.`,
      remedy: "Mend this place, or write the file again.",
    };
  }
  return {
    at,
    message: `${message}: ${token === "'" ? "a single quote" : quote(token)} is how Python prints a value.`,
    remedy: "Write it with json.dumps rather than str or print.",
  };
}

/** Where text that JSON.parse has refused first goes wrong. Its own message often has no place, and differs by browser. */
export function findFault(text: string): JsonFault {
  const closers: string[] = [];
  let wanted: "value" | "key" | ":" | "," = "value";
  let mayClose = false;
  for (let next = 0; ; ) {
    TOKEN.lastIndex = next;
    const token = TOKEN.exec(text)?.[1] ?? "";
    const at = token === "" ? text.trimEnd().length : TOKEN.lastIndex - token.length;
    next = token === '"' ? skipString(text, at) : TOKEN.lastIndex;
    const isString = token === '"' && isValidString(text.slice(at, next));
    if (token === '"' && !isString)
      return faultAt(at, next === text.length ? "" : text.slice(at, Math.min(next, at + 20)));
    if (mayClose && token === closers.at(-1)) {
      closers.pop();
      wanted = ",";
    } else if (wanted === "value" && (token === "[" || token === "{")) {
      checkLimit("nesting", closers.push(token === "[" ? "]" : "}"));
      wanted = token === "[" ? "value" : "key";
    } else if (wanted === "value" && (isString || /^(?:-?\d[\d.eE+-]*|true|false|null)$/.test(token))) wanted = ",";
    else if (wanted === "key" && isString) wanted = ":";
    else if (wanted === token && closers.length > 0) wanted = token === "," && closers.at(-1) === "}" ? "key" : "value";
    else return faultAt(at, token);
    mayClose = wanted === "," || token === "[" || token === "{";
  }
}

function isValidString(literal: string): boolean {
  try {
    JSON.parse(literal);
    return true;
  } catch {
    return false;
  }
}

/** Refuses a document that JSON.parse would need most of the heap for. Marks inside strings count too, to be quick. */
export function checkSize(text: string): void {
  if (text.length < 2 * LIMITS.jsonObjects) return;
  let objects = 0;
  let values = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === COMMA) values++;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) objects++;
  }
  checkLimit("jsonObjects", objects);
  checkLimit("jsonValues", values);
}
