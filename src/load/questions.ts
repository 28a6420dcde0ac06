import { counted } from "../formats/counts";
import { Refusal } from "../formats/refusal";
import type { Manifest } from "../run/manifest";
import type { Answer } from "../run/notice";
import type { Question } from "../run/reading";
import type { Identities } from "./assembly/episode-index";
import { changed, Doubt, type Inquiry, type Proposal } from "./doubt";

const regroups = ({ change: { columns = {}, derive, repeatedIds } }: Proposal): boolean =>
  Boolean(derive || repeatedIds) || ["episode", "task", "stream", "monitor"].some((role) => role in columns);

function describeCounts({ count, taskNames, streamNames }: Identities): string {
  const streams = streamNames.length > 1 ? ` and ${counted(streamNames.length, "stream")}` : "";
  return `${counted(count, "episode")} in ${counted(taskNames.length, "task")}${streams}`;
}

/**
 * Each proposal as a whole run.json. Those that regroup episodes are tried with `episodesUnder`: their labels then say
 * what they make of the log, and one under which the tables would not join is not offered.
 */
export function questionOf(
  { text, role, proposals }: Inquiry,
  manifest: Manifest,
  episodesUnder?: (manifest: Manifest) => Identities,
): Question | null {
  const answers = proposals.flatMap((proposal): Answer[] => {
    const answer = { label: proposal.label, examples: proposal.examples, manifest: changed(manifest, proposal.change) };
    // An answer that is in force already has not helped.
    if (JSON.stringify(answer.manifest) === JSON.stringify(manifest)) return [];
    if (!episodesUnder || !regroups(proposal)) return [answer];
    try {
      return [{ ...answer, label: `${answer.label} (${describeCounts(episodesUnder(answer.manifest))})` }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error instanceof Doubt ? [answer] : [];
    }
  });
  return answers.length > 0 || role ? { text, answers, role: role ?? null } : null;
}
