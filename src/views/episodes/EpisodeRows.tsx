import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import { FAILURE, SUCCESS } from "../../charts/colors";
import { Swatch } from "../../plot/Swatch";
import type { EpisodeList } from "../../report/episode-list";
import { formatNumber } from "../../report/format";
import { type Episodes, keyOf } from "../../run/episodes";
import { useShortNames } from "../shared/use-short-names";
import "./EpisodeRows.css";

export function Outcome({ failed }: { failed: boolean }) {
  return (
    <span className="swatched">
      <Swatch {...(failed ? FAILURE : SUCCESS)} />
      <span className="outcome-word">{failed ? "failure" : "success"}</span>
    </span>
  );
}

interface Props {
  table: Episodes;
  list: EpisodeList;
  /** The selected episode's position in the list; -1 if it is not there. */
  position: number;
  onMove(position: number): void;
}

const ROW_HEIGHT = 30;
const rowHeight = (): number => ROW_HEIGHT;
const STEPS = new Map(
  Object.entries({ ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }),
);

function Cell({ name, value }: { name: string; value: number }) {
  const text = Number.isNaN(value) ? "–" : name === "lead" && value === -Infinity ? "missed" : formatNumber(value);
  return (
    <span className={`numeric ${name}`} title={text}>
      <span className="visually-hidden">{name === "peak" ? "peak in window" : name} </span>
      {text}
    </span>
  );
}

export function EpisodeRows({ table, list, position, onMove }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const short = useShortNames(table);
  const count = list.episodes.length;
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    overscan: 8,
  });
  useEffect(() => {
    if (position >= 0) rows.scrollToIndex(position);
  }, [rows, position]);

  const step = (event: KeyboardEvent): void => {
    const by = STEPS.get(event.key);
    if (!by) return;
    event.preventDefault();
    onMove(position + by);
  };
  const items = rows.getVirtualItems();
  const hasLeads = list.counts.onsets > 0;
  return (
    <div className="episode-rows follows-settings" style={short.style} data-leads={hasLeads || undefined}>
      <div className="episode-row episode-head muted" aria-hidden="true">
        <div ref={short.taskHead}>Task</div>
        <div ref={short.idHead}>Episode</div>
        <span className="outcome">Outcome</span>
        <span className="numeric length">Length</span>
        <span className="numeric peak">Peak in window</span>
        <span className="numeric">Alarm</span>
        {hasLeads && <span className="numeric">Lead</span>}
      </div>
      <div
        ref={scroller}
        role="listbox"
        aria-label="Episodes"
        aria-activedescendant={items.some(({ index }) => index === position) ? `${id}${position}` : undefined}
        tabIndex={0}
        onKeyDown={step}
      >
        <div role="presentation" style={{ height: rows.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const e = list.episodes[index];
            const { task, episode, stream } = keyOf(table, e);
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option
              <div
                key={index}
                id={`${id}${index}`}
                role="option"
                aria-selected={index === position}
                aria-posinset={index + 1}
                aria-setsize={count}
                className="episode-row"
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onMove(index)}
              >
                <span title={task}>{short.task(task)}</span>
                <span title={`${episode}, stream ${stream}`}>{short.id(e)}</span>
                <Outcome failed={table.failed[e] === 1} />
                <Cell name="length" value={table.end[e]} />
                <Cell name="peak" value={list.peak[index]} />
                <Cell name="alarm" value={list.alarm[index]} />
                {hasLeads && <Cell name="lead" value={list.lead[index]} />}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
