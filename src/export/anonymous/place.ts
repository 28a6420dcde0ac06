import type { EpisodeKey } from "../../run/episodes";
import { listed } from "./keys";
import { type Disguise, keyRules } from "./run";

/** What a view has picked by name. */
export interface NamedPlace {
  monitor?: string;
  task?: string;
  stream?: string;
  slice?: string;
  episode?: EpisodeKey;
  method?: string;
  versus?: string;
  benchmark?: string;
}

export function renamedPlace(place: NamedPlace, disguise: Disguise): NamedPlace {
  const { rename } = disguise;
  const { task, stream } = keyRules(disguise);
  return listed(place, {
    monitor: (name) => rename("monitor", name),
    task,
    stream,
    slice: (name) => rename("slice", name),
    episode: (key) => listed(key, keyRules(disguise)),
    method: (name) => rename("method", name),
    versus: (name) => rename("method", name),
    benchmark: (name) => rename("benchmark", name),
  });
}
