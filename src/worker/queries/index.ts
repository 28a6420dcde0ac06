export * from "./analysis";
export * from "./data";
export * from "./episodes";
export * from "./onsets";
export * from "./publishing";
