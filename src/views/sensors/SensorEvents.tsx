import { momentText, type SensorEvent } from "../../onsets/onsets";
import type { Onset } from "../../onsets/review";
import type { Sensed } from "../../onsets/traces";
import { kindLabel } from "../../report/episode-filters";
import { withUnit } from "../../report/format";
import { useRun } from "../../state/context";
import { Table } from "../shared/Table";

const SIGNS: Record<SensorEvent["limit"], string> = {
  emptyWidth: "The fingers closed on nothing",
  slipDistance: "The object moved in the hand",
  goalRadius: "The object came to rest off the goal",
};

export function SensorEvents({ sensed, onset }: { sensed: Sensed; onset: Onset | undefined }) {
  const { timeUnit } = useRun();
  const { findings, failed, problem } = sensed;
  if (!findings) return <p className="muted">{problem ?? "State the hold among the onset limits to mark events."}</p>;
  const { events, decisive, unseen } = findings;
  if (events.length === 0) {
    const doubt = unseen ? " The tags did not show the held object, or where it came to rest." : "";
    return <p className="muted">The sensors show no missed grasp, slip or misplacement.{doubt}</p>;
  }
  const roleOf = ({ time }: SensorEvent): string => {
    if (!failed || !decisive || time < decisive.time) return "Recovery";
    if (time > decisive.time) return "A later event";
    return onset && onset.origin !== "sensors" ? `Overruled: the onset is ${onset.origin}` : "Onset";
  };
  return (
    <Table<SensorEvent>
      label="Events in the sensors"
      rows={events}
      rowKey={(_, index) => index}
      columns={[
        { header: "Event", cell: ({ kind }) => kindLabel(kind) },
        { header: withUnit("Time", timeUnit), cell: momentText, numeric: true },
        { header: "Counts as", cell: roleOf },
        { header: "Sign", cell: ({ limit }) => SIGNS[limit] },
      ]}
    />
  );
}
