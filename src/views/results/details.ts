import { deferred } from "../shared/deferred";

/** All below the sliders. It needs the chart library, which the headline figures must not wait for. */
export const Details = deferred(async () => (await import("./ResultDetails")).ResultDetails);
