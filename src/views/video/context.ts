import { createContext, useContext, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { createStore, useStore as useZustand } from "zustand";
import { type EpisodeKey, keyText } from "../../run/episodes";
import { useStore, useWorkspace } from "../../state/context";
import type { OpenRun } from "../../state/source";
import { hasVideos } from "./cameras";
import { NO_FILM, Playback, type PlaybackState } from "./playback";

/** Null in a run with no videos, which has no playhead. */
export const PlaybackContext = createContext<Playback | null>(null);

const IDLE = createStore(() => NO_FILM);

export const usePlaybackOf = <T>(playback: Playback | null, selector: (state: PlaybackState) => T): T =>
  useZustand(playback?.store ?? IDLE, selector);

export const usePlayback = <T>(selector: (state: PlaybackState) => T): T =>
  usePlaybackOf(useContext(PlaybackContext), selector);

export const useSpeed = () => useStore((state) => state.selection.speed ?? "1");

/** The playhead of an episode, which is kept in the address. Where that has none, it begins at `start`. */
export function usePlayhead(run: OpenRun | null, key: EpisodeKey | undefined, start?: number): Playback | null {
  const workspace = useWorkspace();
  const linked = useStore((state) => state.selection.time);
  const speed = useSpeed();
  const isWanted = run !== null && hasVideos(run);
  const playback = useMemo(
    () => (isWanted ? new Playback((time) => workspace.select({ time })) : null),
    [isWanted, workspace],
  );
  const load = useEffectEvent(() => {
    const startOf = (): number | undefined => workspace.state.selection.time ?? start;
    if (run && key && playback) workspace.attempt(() => playback.load(run, key, startOf));
  });
  const episode = key && keyText(key);
  // A watched run is a new object with each update, which must not stop its video, unless that has only now come.
  const hasFilm = usePlaybackOf(playback, ({ film }) => film !== null && film.takes.length > 0);
  const filmed = useRef<number>(undefined);
  if (!hasFilm) filmed.current = run?.reading.videos?.counts.present;
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what `load` opens
  useLayoutEffect(() => load(), [playback, run?.source, run?.id, filmed.current, episode]);
  useEffect(() => () => playback?.close(), [playback]);
  const follow = useEffectEvent(
    (time: number | undefined) => time === playback?.state.time || playback?.move(time ?? start),
  );
  useEffect(() => void follow(linked), [linked]);
  useEffect(() => void (playback && Object.assign(playback, { speed: Number(speed) })), [playback, speed]);
  const isLoading = usePlaybackOf(playback, ({ loading }) => loading);
  useLayoutEffect(() => {
    if (!isLoading) return;
    const count = (by: number): void => workspace.activity.setState(({ deferred }) => ({ deferred: deferred + by }));
    count(1);
    return () => count(-1);
  }, [workspace, isLoading]);
  return playback;
}
