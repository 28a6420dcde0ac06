import { type Evidence, type Fit, findAlignment } from "./fit";
import type { Footage } from "./footage";
import { sourceOf } from "./source";

/** The alignment that a few episodes' videos show. Null if none can be read; each says why when it is looked at. */
export async function fitFrom(witnesses: Footage[], home: string | null, timeUnit?: string): Promise<Fit | null> {
  const { VideoFile } = await import("./video-file");
  const read = witnesses.map(async ({ samples, takes: [take] }): Promise<Evidence> => {
    const file = new VideoFile(take.path, await sourceOf(take, home));
    return { samples, frames: await file.framesOf(take).finally(() => file.close()) };
  });
  const evidence = (await Promise.allSettled(read)).flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  return evidence.length > 0 ? findAlignment(evidence, timeUnit) : null;
}
