import { Engine } from "./engine";

let spare: Engine | null = null;

/** Starts a worker ahead of need, so that opening a run never waits for one. */
export function warmSpare(): void {
  if (spare?.alive) return;
  spare = new Engine();
  // Nothing depends on it, and a worker that died in it is replaced when it is taken.
  spare.rehearse().catch(() => {});
}

export function takeSpare(): Engine {
  const engine = spare?.alive ? spare : new Engine();
  spare = null;
  return engine;
}
