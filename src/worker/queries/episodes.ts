export { episodeList, episodeTable } from "../../report/episode-list";
export { episodeTrace, successSpread } from "../../report/episode-trace";
