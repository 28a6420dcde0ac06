import { useQuery } from "../../state/use-query";
import { CopyButton } from "../shared/CopyButton";
import { MonitorName } from "../shared/MonitorName";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { Term } from "../shared/Term";
import { Step } from "./Step";

export function ClosingStep({ number, monitors }: { number: number; monitors: string[] }) {
  const closings = useQuery("closingSentences", monitors).data;
  const story = (
    <p>
      Each monitor's result with its counts, rule and <Term name="interval" />, ready to paste into a review.
    </p>
  );
  return (
    <Step number={number} title="Say it plainly" story={story}>
      {closings?.map(({ monitor, text, notices }) => (
        <div key={monitor} className="closing card">
          <h3>
            <MonitorName name={monitor} />
          </h3>
          <CopyButton text={text} />
          <p data-testid="closing-sentence">{text}</p>
          <Notices notices={notices} />
        </div>
      )) ?? <Pending />}
    </Step>
  );
}
