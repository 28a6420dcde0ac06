// A study may read labels out of its monitors' names, by templates that are the author's own text. A copy spells such
// names anew from their renamed labels, and has templates to match.

import { groupBy, unique } from "../../basics/arrays";
import type { Labels } from "../../run/study-file";
import type { Study } from "../../study/study";
import { ANY, monitorLabels } from "../../study/templates";
import { type Rename, withThresholds } from "./names";

/** By the name of each monitor that fits a template. */
export function labelledMonitors({ plan, runs }: Study): Map<string, Labels> {
  const read = monitorLabels(plan.manifest);
  const names = unique([...runs.values()].flatMap(({ monitors }) => monitors.map(({ name }) => name)));
  return new Map(names.flatMap((name) => (read(name) ? [[name, read(name) as Labels]] : [])));
}

const OTHERS = ["benchmark", "repeat", "candidate"] as const;

/** Such as: probe · repeat 0 */
function spelt(labels: Labels, write: (label: keyof Labels) => string, twin?: string): string {
  const others = OTHERS.flatMap((label) => (labels[label] ? [`${label} ${write(label)}`] : []));
  return [labels.method ? write("method") : "monitor", ...others].join(" · ") + (twin ? ` #${twin}` : "");
}

/** The first template that fits counts, so those that say more go first. */
const detail = (template: string): number => 2 * template.split(/ [·#]/).length + Number(!template.startsWith("{"));

export function respelt(labelled: Map<string, Labels>, rename: Rename): { rename: Rename; templates: string[] } {
  const alike = groupBy(labelled, ([, labels]) => JSON.stringify(labels));
  const names = new Map<string, string>();
  const templates = new Set<string>();
  for (const twins of alike.values()) {
    for (const [i, [name, labels]] of twins.entries()) {
      const isAlone = twins.length === 1;
      names.set(
        name,
        spelt(labels, (label) => rename(label, labels[label] as string), isAlone ? "" : `${i + 1}`),
      );
      templates.add(spelt(labels, (label) => `{${label}}`, isAlone ? "" : ANY));
    }
  }
  return {
    rename: (kind, text) =>
      ((kind === "monitor" || kind === "column") && withThresholds((name) => names.get(name), text)) ||
      rename(kind, text),
    templates: [...templates].sort((a, b) => detail(b) - detail(a)),
  };
}
