import { type ComponentType, useEffect, useState } from "react";
import { useWorkspace } from "../../state/context";

/**
 * A component whose code comes in the background. Unlike React's `lazy`, which holds back what it reveals by
 * 300 ms, it renders at once when its code is there.
 */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<void> {
    Loaded ??= await load();
  }
  // biome-ignore lint/correctness/noComponentHookFactories: made once, at module level, as with React's
  function Lazy(props: Props) {
    const { attempt } = useWorkspace();
    const [ready, setReady] = useState(Loaded !== undefined);
    useEffect(() => {
      if (!ready) attempt(() => preload().then(() => setReady(true)));
    }, [ready, attempt]);
    return Loaded ? <Loaded {...props} /> : null;
  }
  return Object.assign(Lazy, { preload });
}
