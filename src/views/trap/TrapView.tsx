import { useMemo } from "react";
import { PALETTE_SIZE } from "../../charts/colors";
import { TIMER } from "../../run/run";
import { useRun, useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Deferred } from "../shared/Deferred";
import { Empty } from "../shared/Empty";
import { Fold } from "../shared/Fold";
import { Pager, usePage } from "../shared/Pager";
import { Pending } from "../shared/Pending";
import { ReportNotices } from "../shared/ReportNotices";
import { Conclusion } from "./Conclusion";
import { CutoffStep } from "./CutoffStep";
import { LadderStep } from "./LadderStep";
import { LengthsStep } from "./LengthsStep";
import { TimerStep } from "./TimerStep";
import { WindowTable } from "./WindowTable";

export default function TrapView() {
  const all = useRun().monitors;
  const selected = useStore((state) => state.monitor);
  const page = usePage("Monitors", all.length - 1, PALETTE_SIZE);
  const monitors = useMemo(
    () => [...new Set([...all.slice(page.from, page.to), selected, TIMER])],
    [all, page.from, page.to, selected],
  );
  const lengths = useQuery("lengths").data;
  const notices = useQuery("overview").data?.notices ?? [];
  if (!lengths) return <Pending height={600} />;

  const hasTrap = !lengths.equallyLong;
  return (
    <div className="stack">
      <ReportNotices notices={notices.filter(({ level, code }) => level === "warning" && code !== "equal-lengths")} />
      <LengthsStep lengths={lengths} />
      {hasTrap && <TimerStep />}
      {lengths.timerAuc === null ? (
        <Empty title="The rest needs a task with both outcomes">
          {lengths.reason} Open a run that has one, or widen the filters.
        </Empty>
      ) : (
        <Deferred height={600}>
          <Pager page={page} noun="Monitors" />
          {hasTrap && <CutoffStep monitors={monitors} />}
          <LadderStep number={hasTrap ? 4 : 2} monitors={monitors} />
          <Conclusion />
          <Fold name="Other windows" summary="Place a paper's figure: the AUC under other windows">
            <WindowTable monitors={monitors} />
          </Fold>
        </Deferred>
      )}
    </div>
  );
}
