import { type ComponentType, useEffect, useState } from "react";
import type { Refused } from "../../run/reading";
import { explain } from "../../worker/engine";
import { Boundary } from "../shell/Boundary";
import { Alert } from "./Alert";

/**
 * A component whose code comes in the background. Unlike React's `lazy`, which holds back what it reveals by
 * 300 ms, it renders at once when its code is there. If it fails to load or to draw, it says so in its own place.
 */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<void> {
    Loaded ??= await load();
  }
  // biome-ignore lint/correctness/noComponentHookFactories: made once, at module level, as with React's
  function Lazy(props: Props) {
    const [ready, setReady] = useState(Loaded !== undefined);
    const [refused, setRefused] = useState<Refused>();
    useEffect(() => {
      if (ready) return;
      preload().then(
        () => setReady(true),
        (error) => setRefused(explain(error)),
      );
    }, [ready]);
    if (!Loaded) return refused ? <Alert title="This cannot be shown" refused={refused} /> : null;
    return (
      <Boundary>
        <Loaded {...props} />
      </Boundary>
    );
  }
  return Object.assign(Lazy, { preload });
}
