import { type ReactNode, useEffect, useState } from "react";
import type { EpisodeKey } from "../../run/episodes";
import { useStore } from "../../state/context";
import type { OpenRun } from "../../state/source";
import { hasVideos } from "../video/cameras";
import { PlaybackContext, usePlayhead } from "../video/context";
import { type Jump, Player } from "../video/Player";

/** A study's runs by their ids, for as long as they are shown. A run on its own stands for all. */
function useRuns(ids: string[]): (OpenRun | null)[] {
  const study = useStore((state) => state.study);
  const lone = useStore((state) => state.run);
  const wanted = JSON.stringify(ids);
  const [held, setHeld] = useState<{ wanted: string; runs: OpenRun[] } | null>(null);
  useEffect(() => {
    if (!study?.complete) return;
    let isShown = true;
    // Only a worker that is gone fails here, and the page says so.
    const opening = Promise.all((JSON.parse(wanted) as string[]).map((id) => study.openRun(id))).catch(() => []);
    opening.then((runs) => isShown && setHeld({ wanted, runs }));
    return () => {
      isShown = false;
      setHeld(null);
      opening.then((runs) => runs.map((run) => run.close()));
    };
  }, [study, wanted]);
  return ids.map((_, side) => (study ? (held?.wanted === wanted ? (held.runs[side] ?? null) : null) : lone));
}

interface Props {
  /** The same rollout, as each of the two runs knows it. */
  sides: { run: string; key: EpisodeKey }[];
  jumps: Jump[];
  children: ReactNode;
}

/** The video of whichever run has one, over charts that share its playhead. */
export function PairVideo({ sides, jumps, children }: Props) {
  const runs = useRuns(sides.map(({ run }) => run));
  const side = runs.findIndex((run) => run && hasVideos(run));
  const run = runs[side] ?? null;
  const playback = usePlayhead(run, sides[side]?.key);
  return (
    <PlaybackContext value={playback}>
      {run && <Player run={run} jumps={jumps} />}
      {children}
    </PlaybackContext>
  );
}
