import type { Settings } from "../../metrics/settings";

/** Settings that no alarm depends on. */
export const RANKING_SETTINGS: (keyof Settings)[] = ["window", "weighting"];

/** For curves over all thresholds or all targets, which stand still while a slider moves. */
export const SLIDER_SETTINGS: (keyof Settings)[] = [...RANKING_SETTINGS, "alpha", "thresholds"];
