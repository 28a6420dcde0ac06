import { memo, type ReactNode } from "react";
import { alarmStatement, describeReach, leadStatement, rankingStatement, timingStatement } from "../../report/answer";
import type { Overview, Statement } from "../../report/report-types";
import type { Operating, RankingResult } from "../../report/results-types";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Deferred } from "../shared/Deferred";
import { ViewLink } from "../shared/ViewLink";
import "./Answer.css";

function Line({ kind, statement }: { kind: string; statement: Statement | null | undefined }) {
  return (
    <p className={`answer-${kind}`}>
      {statement && (
        <>
          <strong>{statement.finding}.</strong> <span>{statement.text}</span>
        </>
      )}
    </p>
  );
}

function Reach({ monitor }: { monitor: string }) {
  const status = useQuery("protocolStatus").data;
  return <p>{status && describeReach(status, monitor)}</p>;
}

function OtherWindows({ monitor }: { monitor: string }) {
  const { data, stale } = useQuery("otherWindows", monitor);
  return <p>{!stale && data}</p>;
}

/** The lines that no setting moves. */
const Grounds = memo(function Grounds(): ReactNode {
  const { primary, claims, answers } = useQuery("grounds").data ?? {};
  return (
    <>
      {primary && (
        <p className="answer-verdict" data-testid="primary-summary">
          {primary}
        </p>
      )}
      {(primary || claims) && (
        <p>
          {claims} <ViewLink view="protocol">See the protocol</ViewLink>
        </p>
      )}
      {answers && (
        <p>
          {answers} <ViewLink view="data">See the mapping</ViewLink>
        </p>
      )}
    </>
  );
});

interface Props {
  monitor: string;
  ranking: RankingResult | undefined;
  operating: Operating | undefined;
  /** The target that `operating` was made with. */
  alpha: number;
  overview: Overview | undefined;
}

export function Answer({ monitor, ranking, operating, alpha, overview }: Props) {
  const { timeUnit = null } = useRun();
  return (
    <section className="card answer" aria-label="The answer in words" data-testid="summary">
      <Line kind="ranking" statement={ranking && rankingStatement(monitor, ranking, ranking.timer, ranking.standing)} />
      <Line kind="alarms" statement={operating && alarmStatement(operating.alarms, alpha)} />
      <Line kind="timing" statement={operating && timingStatement(monitor, operating, operating.timer)} />
      {Boolean(overview?.onsets.recorded) && (
        <Line kind="lead" statement={operating && leadStatement(monitor, operating, operating.timer, timeUnit)} />
      )}
      <div className="answer-grounds muted">
        <Reach monitor={monitor} />
        <Deferred height={19}>
          <OtherWindows monitor={monitor} />
        </Deferred>
        <Grounds />
      </div>
    </section>
  );
}
