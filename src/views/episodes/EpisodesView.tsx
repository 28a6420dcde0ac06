import { useEffect, useMemo, useState } from "react";
import { EPISODE_FILTERS } from "../../report/episode-filters";
import type { EpisodeOrder } from "../../report/episode-list";
import { type EpisodeKey, type Episodes, keyOf } from "../../run/episodes";
import { select } from "../../state/actions";
import { useStore } from "../../state/store";
import { ALL_SETTINGS, useQuery } from "../../state/use-query";
import { Empty } from "../shared/Empty";
import { Pending } from "../shared/Pending";
import { ThresholdSliders } from "../shared/ThresholdSliders";
import { EpisodeDetail } from "./EpisodeDetail";
import { EpisodeRows } from "./EpisodeRows";
import { ListFilters } from "./ListFilters";
import "./EpisodesView.css";

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

function find(table: Episodes, key: EpisodeKey): number {
  return table.id.findIndex((id, e) => {
    if (id !== key.episode) return false;
    const { task, stream, split } = keyOf(table, e);
    return task === key.task && stream === key.stream && split === key.split;
  });
}

/** Left and right step from anywhere but a field. Up and down do so in the list, and elsewhere scroll the page. */
function useSideArrows(step: (by: number) => void): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const by = STEPS.get(event.key);
      const taken = event.altKey || event.metaKey || (event.target as Element).closest("input, select, .table-scroll");
      if (!by || taken) return;
      event.preventDefault();
      step(by);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [step]);
}

export default function EpisodesView() {
  const monitor = useStore((state) => state.monitor);
  const { show = "all", task, stream, kind, episode } = useStore((state) => state.selection);
  const [order, setOrder] = useState<EpisodeOrder>("log");
  const table = useQuery("episodeTable", undefined, { ignore: ALL_SETTINGS }).data;
  const list = useQuery("episodeList", { monitor, show, task, stream, kind, order }).data;

  const named = useMemo(() => table && episode && find(table, episode), [table, episode]);
  const current = named ?? list?.episodes.at(0);
  const position = list && current !== undefined ? list.episodes.indexOf(current) : -1;
  const count = list?.episodes.length ?? 0;
  const moveTo = (to: number): void => {
    const next = list?.episodes[Math.max(0, Math.min(count - 1, to))];
    if (table && next !== undefined && next !== named) select({ episode: keyOf(table, next) });
  };
  useSideArrows((by) => moveTo(position + by));

  return (
    <>
      <ListFilters counts={list?.counts} order={order} onOrder={setOrder} />
      {!table || !list ? (
        <Pending height={480} />
      ) : (
        <div className="episodes">
          {count > 0 ? (
            <EpisodeRows table={table} list={list} position={position} onMove={moveTo} />
          ) : (
            <Empty title={`${EPISODE_FILTERS[show]}: none here`}>
              Choose another set or task above, or move the threshold.
            </Empty>
          )}
          {current === -1 && <Empty title="The run has no such episode">Choose one from the list.</Empty>}
          {current !== undefined && current >= 0 && (
            <EpisodeDetail table={table} episode={current} position={position} count={count} onMove={moveTo} />
          )}
          <ThresholdSliders />
        </div>
      )}
    </>
  );
}
