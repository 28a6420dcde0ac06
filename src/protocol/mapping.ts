import { type Manifest, type Mapping, type MonitorDefinition, mappingSchema } from "../run/manifest";
import { isTidyMapping } from "./tidy-mapping";

export const MAPPING_KEYS = Object.keys(mappingSchema.shape) as (keyof Mapping)[];

/** The keys that say how logs are read, and no others. */
export function mappingOf(source: Mapping): Mapping {
  return Object.fromEntries(MAPPING_KEYS.filter((key) => source[key] !== undefined).map((key) => [key, source[key]]));
}

/** How the logs were first read. A bundle's own columns are ours, so it keeps that apart. */
export function originalMapping(manifest: Manifest): Mapping {
  const { tidiedFrom, videoAlignment } = manifest;
  return mappingOf(tidiedFrom && isTidyMapping(manifest) ? { ...tidiedFrom, videoAlignment } : manifest);
}

/** Leaves out the threshold's default: a column that is named must exist, and that one need not. */
export function withDefaults(definition: MonitorDefinition): MonitorDefinition {
  return { ...definition, column: definition.column ?? definition.name, direction: definition.direction ?? "higher" };
}
