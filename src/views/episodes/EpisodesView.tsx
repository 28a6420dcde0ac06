import { type ReactNode, useMemo, useRef } from "react";
import { EPISODE_FILTERS } from "../../report/episode-filters";
import { formatTime } from "../../report/format";
import { indexOf, keyOf } from "../../run/episodes";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { NumberedBy, SettingsOverride, useQuery, useTogether } from "../../state/use-query";
import { Empty } from "../shared/Empty";
import { useSideArrows } from "../shared/gestures";
import { Pending } from "../shared/Pending";
import { ThresholdSliders } from "../shared/ThresholdSliders";
import { EpisodeDetail } from "./EpisodeDetail";
import { EpisodeRows } from "./EpisodeRows";
import { ListFilters } from "./ListFilters";
import "./EpisodesView.css";

function Browser({ children }: { children: ReactNode }) {
  const { select } = useWorkspace();
  const monitor = useStore((state) => state.monitor);
  const { show = "all", task, stream, slice, kind, order = "log", episode } = useStore((state) => state.selection);
  const element = useRef<HTMLDivElement>(null);
  const [{ data: table, of }, { data: list }] = useTogether(
    useQuery("episodeTable"),
    useQuery("episodeList", { monitor, show, task, stream, slice, kind, order }),
  );

  const named = useMemo(() => table && episode && indexOf(table, episode), [table, episode]);
  const current = named ?? list?.episodes.at(0);
  const position = list && current !== undefined ? list.episodes.indexOf(current) : -1;
  const count = list?.episodes.length ?? 0;
  const moveTo = (to: number): void => {
    const next = list?.episodes[Math.max(0, Math.min(count - 1, to))];
    if (table && next !== undefined && next !== named) select({ episode: keyOf(table, next) });
  };
  useSideArrows(element, (by) => moveTo(position + by));

  return (
    <>
      <ListFilters counts={list?.counts} />
      {!table || !list ? (
        <Pending height={480} />
      ) : (
        <div ref={element} className="episodes">
          {count > 0 ? (
            <EpisodeRows table={table} list={list} position={position} onMove={moveTo} />
          ) : (
            <Empty title={`${EPISODE_FILTERS[show]}: none here`}>
              Choose another set or task above, or move the threshold.
            </Empty>
          )}
          {current === -1 && <Empty title="The run has no such episode">Choose one from the list.</Empty>}
          {current !== undefined && current >= 0 && (
            <NumberedBy value={of}>
              <EpisodeDetail table={table} episode={current} position={position} count={count} onMove={moveTo} />
            </NumberedBy>
          )}
          {children}
        </div>
      )}
    </>
  );
}

/** A count in Timer trap leads here with the demonstration's threshold, which holds in this view alone. */
export default function EpisodesView() {
  const { select } = useWorkspace();
  const { timeUnit = null } = useRun();
  const trial = useStore(({ monitor, selection }) => (monitor === TIMER ? selection.timer : undefined));
  const override = useMemo(() => (trial === undefined ? null : { thresholds: { [TIMER]: trial } }), [trial]);
  return (
    <SettingsOverride value={override}>
      {trial !== undefined && (
        <p className="notice">
          <span>
            These alarms are the timer's at {formatTime(trial, timeUnit)}, as tried in Timer trap. No setting is
            changed.
          </span>
          <button type="button" onClick={() => select({ timer: undefined })}>
            Use the threshold in force
          </button>
        </p>
      )}
      <Browser>{trial === undefined && <ThresholdSliders />}</Browser>
    </SettingsOverride>
  );
}
