import { useContext } from "react";
import type { Chart } from "../../charts/chart";
import { Cursor } from "../../charts/pointer";
import { Figure } from "../figure/Figure";
import { PlaybackContext, usePlayback } from "./context";

/** A component of its own, so that only this line is drawn again while a video plays. */
function Playhead() {
  return <Cursor at={usePlayback(({ time, loading }) => (loading ? null : time))} />;
}

const PLAYHEAD = <Playhead />;

/** A chart over an episode's time. Where the episode has a video, it shows the playhead and a drag moves that. */
export function TimeFigure({ chart, name, onDrag }: { chart: Chart; name?: string; onDrag?(time: number): void }) {
  const playback = useContext(PlaybackContext);
  const isFilmed = usePlayback(({ film }) => Boolean(film?.cameras.length));
  if (!playback || !isFilmed) return <Figure chart={chart} name={name} onDrag={onDrag} />;
  return <Figure chart={chart} name={name} onDrag={playback.seekNear} overlay={PLAYHEAD} />;
}
