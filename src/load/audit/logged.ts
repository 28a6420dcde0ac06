import { describeProblem } from "../../formats/refusal";
import type { Manifest } from "../../run/manifest";
import { type Notice, warning } from "../../run/notice";
import { changed } from "../doubt";
import { settle } from "./audit";
import type { Finding } from "./finding";

/**
 * A loop that calls `timertrap.Log` has said what each value is, so its log has one reading and nothing is asked. It may
 * still have padded its episodes or mixed conditions, so findings stay as warnings, each with its likeliest mend.
 */
export function settleAsLogged(findings: Iterable<Finding>, manifest: Manifest): Notice[] {
  return [...findings].flatMap((finding) => {
    if (manifest.asIs?.includes(finding.id)) return settle([finding], manifest, true);
    const [likeliest] = finding.ask().proposals;
    const offer = likeliest && { label: likeliest.label, manifest: changed(manifest, likeliest.change) };
    return { ...warning("audit", describeProblem(finding.problem)), finding: finding.id, offer };
  });
}
