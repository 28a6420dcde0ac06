import type { HostHistory } from "./store";

/** The page was written into a frame, as a notebook's output is. */
export const hasNoAddress = (): boolean => location.protocol === "about:";

/** A frame shares Back with the page around it and with every other frame there, so it makes no entries. */
export const NO_HISTORY: HostHistory = {
  base: () => location.href,
  read: () => "",
  write() {},
  listen: () => () => {},
};
