export * from "./analysis";
export * from "./episodes";
export * from "./onsets";
export * from "./publishing";
