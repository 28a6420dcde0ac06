import { useEffect, useState } from "react";
import { thin } from "../../basics/arrays";
import type { Still, Strip } from "../../charts/chart";
import { timeText } from "../../onsets/onsets";
import { usePart } from "../../state/context";
import { type Camera, type Film, frameOf, isAligned } from "./cameras";
import { usePlayback } from "./context";
import { Reel } from "./reel";

const STILLS = 6;
/** Enough for a sixth of a printed page's width. */
const WIDEST = 480;

export type Moment = Pick<Still, "at" | "event" | "color">;

/** Evenly spaced samples, of which the nearest gives way to each event. Events at one time share a frame. */
function momentsOf(stops: ArrayLike<number>, events: Moment[]): Moment[] {
  const moments: Moment[] = thin(stops, STILLS).map((at) => ({ at }));
  for (const event of events.filter(({ at }) => Number.isFinite(at))) {
    const [nearest] = moments
      .filter((one) => !one.event || one.at === event.at)
      .sort((a, b) => Math.abs(a.at - event.at) - Math.abs(b.at - event.at));
    if (nearest) Object.assign(nearest, event, { event: [nearest.event, event.event].filter(Boolean).join(", ") });
    else moments.push({ ...event });
  }
  return moments.sort((a, b) => a.at - b.at);
}

/** From a reel of its own, so that the playhead stays where it is. */
async function imagesOf(camera: Camera, film: Film, moments: Moment[]): Promise<(string | null)[]> {
  const reel = new Reel(camera.reel.path, camera.reel.source);
  try {
    const images = [];
    for (const { at } of moments) {
      const frame = frameOf(camera, film, at);
      if (frame !== null) await reel.seek(camera.frames, frame);
      const width = Math.min(WIDEST, reel.video.videoWidth);
      const canvas = Object.assign(document.createElement("canvas"), {
        width,
        height: Math.round(width / camera.aspect),
      });
      canvas.getContext("2d")?.drawImage(reel.video, 0, 0, canvas.width, canvas.height);
      images.push(frame === null ? null : canvas.toDataURL("image/jpeg", 0.92));
    }
    return images;
  } finally {
    reel.close();
  }
}

/** Long enough that a slider which moves the alarm does not open a reel for each of its steps. */
const PAUSE_MS = 120;

export const useShowsFrames = () => usePart("open", "Frames", 0);

/** The frames that go above an episode's scores, if they are wanted and their times are settled. */
export function useStrip(events: Moment[]): Strip | undefined {
  const [isWanted] = useShowsFrames();
  const film = usePlayback(({ film, loading }) => (isWanted && !loading && film && isAligned(film) ? film : null));
  const stops = usePlayback((state) => state.stops);
  const [drawn, setDrawn] = useState<{ film: Film; of: string; images: (string | null)[][] }>();
  const moments = film ? momentsOf(stops, events) : [];
  const of = JSON.stringify(moments);
  useEffect(() => {
    if (!film) return;
    let isCurrent = true;
    const draw = async (): Promise<void> => {
      // A frame that cannot be read stays blank. The player says why.
      const rows = film.cameras.map((camera) => imagesOf(camera, film, JSON.parse(of)).catch(() => []));
      const images = await Promise.all(rows);
      if (isCurrent) setDrawn({ film, of, images });
    };
    const pause = setTimeout(draw, PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(pause);
    };
  }, [film, of]);
  if (!film || moments.length === 0) return undefined;
  const rows = drawn?.film === film && drawn.of === of ? drawn.images : [];
  return {
    aspects: film.cameras.map(({ aspect }) => aspect),
    stills: moments.map((moment, m) => ({
      ...moment,
      time: timeText(moment.at),
      images: rows.map((row) => row[m] ?? null),
    })),
  };
}
