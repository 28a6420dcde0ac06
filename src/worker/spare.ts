import { Engine } from "./engine";

let spare: Engine | null = null;

/** Starts a worker ahead of need, so that opening a run never waits for one. */
export function warmSpare(): void {
  if (!spare?.alive) spare = new Engine();
}

export function takeSpare(): Engine {
  const engine = spare?.alive ? spare : new Engine();
  spare = null;
  return engine;
}
