import { compareNames, unique } from "../basics/arrays";
import type { Protocol } from "../protocol/schema";
import { layoutOf } from "./layout";
import type { Study } from "./study";

/** A study's benchmarks, methods, repeats and candidates, as a protocol would plan them. */
export function studyDesign(study: Study): NonNullable<Protocol["study"]> {
  const { benchmarks, methods, entriesOf } = layoutOf(study);
  const labelsOf = (method: string, label: "repeat" | "candidate"): string[] =>
    unique(benchmarks.flatMap((name) => entriesOf(name, method).flatMap((entry) => entry[label] ?? []))).sort(
      compareNames,
    );
  return {
    benchmarks,
    methods: methods.map((name) => ({
      name,
      repeats: labelsOf(name, "repeat"),
      candidates: labelsOf(name, "candidate"),
    })),
  };
}
