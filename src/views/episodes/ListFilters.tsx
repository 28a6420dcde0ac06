import { memo, useMemo } from "react";
import { compareNames } from "../../basics/arrays";
import { formatCount } from "../../formats/counts";
import {
  EPISODE_FILTERS,
  type EpisodeFilter,
  KIND_FILTERS,
  type KindFilter,
  kindLabel,
} from "../../report/episode-filters";
import type { EpisodeList, EpisodeOrder } from "../../report/episode-list";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { SelectField } from "../shared/Fields";

const ORDERS: { value: EpisodeOrder; label: string }[] = [
  { value: "log", label: "as logged" },
  { value: "peak", label: "most alarming peak first" },
  { value: "alarm", label: "earliest alarm first" },
  { value: "lead", label: "worst lead first" },
  { value: "end", label: "shortest first" },
];

/** Offered even when empty; the rest only where the run has such episodes. */
const ALWAYS: EpisodeFilter[] = ["all", "successes", "failures", "false-alarms", "caught", "uncaught"];
const WITH_ONSETS: EpisodeFilter[] = ["forecast", "late", "missed"];

/** Option values start with "=", since the empty text stands for "any" and may also be a name. */
const NameSelect = memo(function NameSelect({ field, names }: { field: "task" | "stream" | "slice"; names: string[] }) {
  const { select } = useWorkspace();
  const chosen = useStore((state) => state.selection[field]);
  const options = useMemo(() => names.toSorted(compareNames).map((label) => ({ value: `=${label}`, label })), [names]);
  if (names.length < 2) return null;
  return (
    <SelectField
      label={`In ${field}`}
      value={chosen === undefined ? "" : `=${chosen}`}
      options={[{ value: "", label: "any" }, ...options]}
      onChange={(value) => select({ [field]: value ? value.slice(1) : undefined, episode: undefined })}
    />
  );
});

const KINDS = KIND_FILTERS.map((value) => ({ value, label: kindLabel(value) }));

/** Only onsets from sensors have kinds. */
const KindSelect = memo(function KindSelect() {
  const { select } = useWorkspace();
  const chosen = useStore((state) => state.selection.kind);
  if (!useRun().hasSensors && !chosen) return null;
  const choose = (kind: KindFilter | ""): void => select({ kind: kind || undefined, episode: undefined });
  return (
    <SelectField<KindFilter | "">
      label="Onset kind"
      value={chosen ?? ""}
      options={[{ value: "", label: "any" }, ...KINDS]}
      onChange={choose}
    />
  );
});

export function ListFilters({ counts }: { counts: EpisodeList["counts"] | undefined }) {
  const { select } = useWorkspace();
  const { allTasks, allStreams, slices } = useRun();
  const show = useStore((state) => state.selection.show) ?? "all";
  const order = useStore((state) => state.selection.order) ?? "log";
  const offered = [show, ...ALWAYS, ...(counts?.onsets ? WITH_ONSETS : [])];
  const options = (Object.keys(EPISODE_FILTERS) as EpisodeFilter[])
    .filter((value) => offered.includes(value) || counts?.[value])
    .map((value) => ({ value, label: EPISODE_FILTERS[value] + (counts ? ` (${formatCount(counts[value])})` : "") }));
  return (
    <div className="row">
      <SelectField
        label="Show"
        value={show}
        options={options}
        onChange={(show) => select({ show, episode: undefined })}
      />
      <NameSelect field="task" names={allTasks} />
      <NameSelect field="stream" names={allStreams} />
      <NameSelect field="slice" names={slices} />
      <KindSelect />
      <SelectField label="Order" value={order} options={ORDERS} onChange={(order) => select({ order })} />
    </div>
  );
}
