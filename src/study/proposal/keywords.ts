import { groupBy, unique } from "../../basics/arrays";
import { plainName } from "../../formats/plan";
import { LABEL_NAMES, LABELS, type Label, type Labels } from "../../run/study-file";
import { joinLabels } from "../templates";

const anyName = (label: Label): string => LABEL_NAMES[label].join("|");

/** The label that a column or the key of a key=value folder is named for. */
export const labelOfKey = (key: string): Label | undefined =>
  LABELS.find((label) => new RegExp(`^(?:${anyName(label)})(?:s|name|id)?$`).test(plainName(key)));

/** Before a number, shorter words tell too: s3, run_2, step-5000. */
const NUMBERED = new RegExp(
  `(?<![\\p{L}\\p{N}])((?:(${anyName("repeat")}|split|run|trial|s)|${anyName("candidate")}|step|iter|at|lr)[ _=-]?)(\\d+(?:\\.\\d+)?(?:e-?\\d+|k)?)(?![\\p{L}\\p{N}])`,
  "giu",
);

export const SEPARATORS = /[ _,-]+|\.(?!\d)/;
const trimmed = (text: string): string => text.replace(/([ _.,-])[ _.,-]+/g, "$1").replace(/^[ _.,-]|[ _.,-]$/g, "");

export interface Named {
  labels: Labels;
  /** What is left of the name. */
  rest: string;
  /** The name with {label} for each value that was taken out. */
  template: string;
}

/** Takes the seed and the checkpoint out of a name such as mlp_ckpt200_seed3. */
export function numberedLabels(name: string): Named {
  const found: Labels[] = [];
  const template = name.replace(NUMBERED, (_, key, isRepeat, value) => {
    const label = isRepeat ? "repeat" : "candidate";
    found.push({ [label]: value });
    return `${key}{${label}}`;
  });
  return { labels: joinLabels(...found), rest: trimmed(name.replace(NUMBERED, "")), template };
}

/** Templates for monitors such as mlp_s0 and mlp_s1. One is proposed only where it brings two monitors together. */
export function monitorTemplates(names: string[]): string[] {
  const read = unique(names).flatMap((name) => {
    const { rest, template } = numberedLabels(name);
    // A bare s0 may as well be a number of the robot's state.
    if (template === name || (rest === "" && /^s\{/i.test(template)) || !template.includes(rest)) return [];
    return [{ rest, template: rest === "" ? template : template.replace(rest, "{method}") }];
  });
  const shared = [...groupBy(read, ({ rest, template }) => `${rest} ${template}`).values()].filter(
    ({ length }) => length > 1,
  );
  return unique(shared.map(([{ template }]) => template)).sort((a, b) => b.split("{").length - a.split("{").length);
}
