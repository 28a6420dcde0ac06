import { useContext } from "react";
import { Cursor } from "../../plot/pointer";
import { Figure, type FigureProps } from "../figure/Figure";
import { PlaybackContext, usePlayback } from "./context";
import { showsVideo } from "./playback";

/** A component of its own, so that only this line is drawn again while a video plays. */
function Playhead() {
  return <Cursor at={usePlayback(({ time, loading }) => (loading ? null : time))} />;
}

const PLAYHEAD = <Playhead />;

/** A chart over an episode's time. Where the episode has a video, it shows the playhead and a drag moves that. */
export function TimeFigure(props: Omit<FigureProps, "overlay">) {
  const playback = useContext(PlaybackContext);
  const isFilmed = usePlayback(showsVideo);
  if (!playback || !isFilmed) return <Figure {...props} />;
  return <Figure {...props} onDrag={playback.seekNear} overlay={PLAYHEAD} />;
}
