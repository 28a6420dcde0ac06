import { useMemo } from "react";
import { lengthsChart } from "../../charts/descriptions/trap";
import { counted } from "../../formats/counts";
import { formatFigure, formatTime } from "../../report/format";
import type { Lengths } from "../../report/trap/lengths";
import { useRun } from "../../state/context";
import { Figure } from "../figure/Figure";
import { Count } from "../shared/Count";
import { Term } from "../shared/Term";
import { Step } from "./Step";

function headline({ equallyLong, timerAuc }: Lengths): string {
  if (equallyLong) return "This run has no timer trap";
  if (timerAuc === null) return "How long the episodes ran";
  if (timerAuc > 0.8) return "Successes stop, failures run on";
  if (timerAuc > 0.55) return "Failures tend to run longer";
  return timerAuc < 0.45 ? "Here, failures tend to stop first" : "Here, length says little about the outcome";
}

function Finding({ lengths: { equallyLong, timerAuc, reason } }: { lengths: Lengths }) {
  if (timerAuc === null) return <p>{reason}</p>;
  if (equallyLong) {
    return (
      <p>
        Within each task, all episodes are equally long, so a <Term name="timer" /> has nothing to go on and no cutoff
        is needed. If the logs were padded to one length, say where episodes end in the Data view.
      </p>
    );
  }
  return (
    <p>
      Pick a failure and a success of the same task, and the failure is the longer with probability{" "}
      <strong>{formatFigure(timerAuc)}</strong>, a tie counting half. That is the AUC of a <Term name="timer" />, which
      never looks at the robot.
    </p>
  );
}

export function LengthsStep({ lengths }: { lengths: Lengths }) {
  const { timeUnit } = useRun();
  const chart = useMemo(() => lengthsChart(lengths, timeUnit), [lengths, timeUnit]);
  const outcomes = [
    { show: "successes", noun: "success", values: lengths.successes, median: lengths.medianSuccess },
    { show: "failures", noun: "failure", values: lengths.failures, median: lengths.medianFailure },
  ] as const;
  const story = (
    <>
      <p>
        {outcomes.map(
          ({ show, noun, values, median }) =>
            median !== null && (
              <span key={show}>
                The <Count show={show}>{counted(values.length, noun)}</Count> ended at a median of{" "}
                {formatTime(median, timeUnit ?? null)}.{" "}
              </span>
            ),
        )}
      </p>
      <Finding lengths={lengths} />
    </>
  );
  return (
    <Step number={1} title={headline(lengths)} story={story}>
      <Figure chart={chart} saves={{ kind: "lengths" }} />
    </Step>
  );
}
