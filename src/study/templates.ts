import { quote, Refusal } from "../formats/refusal";
import { LABELS, type Label, type Labels, STUDY_FILE, type StudyManifest } from "../run/study-file";
import { matchTemplate } from "../run/template";
import { splitOf } from "../run/words";

/** Stands for any text, and labels nothing. */
export const ANY = "*";

/** Stands for a word that tells one run's own files apart, and labels nothing. */
export const PART = "{split}";

export const isPartWord = (word: string): boolean =>
  splitOf(word) !== undefined || /^(?:episodes|outcomes|steps|samples)$/i.test(word);

/** The one of these two that a template has. Files that differ only there are one run. */
export const wildcardIn = (template: string): string | undefined =>
  [ANY, PART].find((wildcard) => template.replaceAll(" ", "").includes(wildcard));

export const isTemplate = (text: string): boolean => /[{*]/.test(text);

/** Where two places give one label, such as a learning rate and a checkpoint, it has both values. */
export function joinLabels(...all: Labels[]): Labels {
  const entries = LABELS.map((label) => [label, [...new Set(all.flatMap((own) => own[label] || []))].join("/")]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/** Reads the labels out of a name such as mlp_s0; null where it does not fit. `key` is its place in study.json. */
export function labelReader(template: string, key: string): (text: string) => Labels | null {
  // macOS decomposes the accents of a path.
  const parts = template.normalize().split(/(\{[^{}]*\}|\*)/);
  const literals = parts.filter((_, i) => i % 2 === 0);
  const names = parts.filter((_, i) => i % 2 === 1).map((name) => name.replace(/[{}]/g, "").trim());
  const unknown = names.find((name) => name !== ANY && `{${name}}` !== PART && !LABELS.includes(name as Label));
  const fault =
    (unknown !== undefined && `has {${unknown}}, which is no label`) ||
    (literals.some((literal) => /[{}]/.test(literal)) && "has a brace that encloses no label") ||
    (literals.slice(1, -1).includes("") && "has two labels with nothing between them");
  if (fault) {
    const remedy = `Use ${LABELS.map((label) => `{${label}}`).join(", ")}, ${PART} or *. A seed is a {repeat}.`;
    throw new Refusal({ file: STUDY_FILE, place: `at ${key}`, message: `${quote(template)} ${fault}.`, remedy });
  }
  return (text) => {
    if (names.length === 0) return text.normalize() === template.normalize() ? {} : null;
    const values = matchTemplate({ names, literals }, text.normalize());
    if (!values || values.some((value, i) => `{${names[i]}}` === PART && !isPartWord(value))) return null;
    return joinLabels(...values.map((value, i) => ({ [names[i]]: value })));
  };
}

/** Reads the labels out of a monitor's name, by the first of the study's templates that fits. */
export function monitorLabels({ monitors = [] }: StudyManifest): (name: string) => Labels | null {
  const readers = [monitors].flat().map((template) => labelReader(template, "monitors"));
  return (name) => readers.reduce<Labels | null>((found, next) => found ?? next(name), null);
}
