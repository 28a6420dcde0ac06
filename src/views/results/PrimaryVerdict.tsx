import { memo } from "react";
import { baselineName, describeComparison } from "../../report/format";
import { useQuery } from "../../state/use-query";
import { ViewLink } from "../shared/ViewLink";
import "../shared/Notices.css";

/** The one comparison that was named in advance. No setting of the view moves it. */
export const PrimaryVerdict = memo(function PrimaryVerdict() {
  const test = useQuery("verification").data?.primary;
  if (!test) return null;
  const { monitor, against, verdict, comparison, reason } = test;
  return (
    <p className="notice" data-testid="primary-summary">
      <strong>Primary test</strong>
      <span>
        <bdi>{monitor}</bdi> against <bdi>{baselineName(comparison, against)}</bdi>:{" "}
        <strong>{verdict ?? "no verdict"}</strong>
        {verdict && comparison && ` (${describeComparison(comparison)})`}
        {verdict ? ", on all test episodes under the protocol's settings." : `. ${reason}`}{" "}
        <ViewLink view="protocol">See the protocol</ViewLink>
      </span>
    </p>
  );
});
