import { lazy } from "../shared/lazy";

// These need the chart library, which the table must not wait for.
export const StudyCharts = lazy(async () => (await import("./StudyCharts")).StudyCharts);
export const TwoMethods = lazy(async () => (await import("./TwoMethods")).TwoMethods);
