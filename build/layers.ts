interface Layer {
  /** The layers that it may import. An entry with a slash allows that one file. */
  uses: string[];
  /** Packages that tie code to a browser or to Node. A layer with none runs in page, worker and command alike. */
  platform?: RegExp;
}

export const PLATFORM_PACKAGES = /^(node:|(react|react-dom|recharts|zustand|comlink)(\/|$))/;

const LOADING = ["basics", "formats", "run"];
const ANALYSIS = [...LOADING, "onsets", "metrics", "protocol", "report", "planning", "study", "verify"];

/** Every folder of `src`, lowest first. Tests hold the imports, `biome.json` and the architecture page to this list. */
export const LAYERS: Record<string, Layer> = {
  basics: { uses: [] },
  formats: { uses: ["basics"] },
  run: { uses: ["basics", "formats"] },
  sources: { uses: LOADING },
  videos: { uses: LOADING },
  // Nothing that holds a score, so that no monitor can move an onset.
  onsets: { uses: ["basics", "formats", "run/episodes", "run/series", "run/sensor-log"] },
  metrics: { uses: [...LOADING, "onsets"] },
  protocol: { uses: [...LOADING, "onsets", "metrics"] },
  // The audit asks only where two readings give different figures, so it needs the metrics.
  load: { uses: [...LOADING, "metrics", "protocol"] },
  report: { uses: [...LOADING, "onsets", "metrics", "protocol"] },
  planning: { uses: [...LOADING, "metrics", "protocol", "report"] },
  study: { uses: [...LOADING, "onsets", "metrics", "load", "protocol", "report"] },
  verify: { uses: [...LOADING, "metrics", "protocol", "report", "study"] },
  charts: { uses: ANALYSIS },
  export: { uses: [...ANALYSIS, "videos", "load/notices", "load/mapping/from-paths"] },
  figures: { uses: [...ANALYSIS, "charts", "export"] },
  library: { uses: [...ANALYSIS, "sources", "videos", "load", "export", "figures"] },
  worker: { uses: [...ANALYSIS, "sources", "videos", "load", "charts", "export", "figures"], platform: /^comlink/ },
  node: { uses: [...LOADING, "sources", "load", "export", "library", "worker/job-pool"], platform: /^(node:|comlink)/ },
  cli: {
    uses: [...ANALYSIS, "sources", "videos", "load", "charts", "export", "figures", "library", "node"],
    platform: /^node:/,
  },
  plot: { uses: [...LOADING, "report", "charts"], platform: /^(react|recharts)/ },
  state: { uses: [...ANALYSIS, "sources", "charts", "export", "figures", "worker"], platform: /^(react|zustand)/ },
  views: {
    uses: [...ANALYSIS, "sources", "videos", "charts", "export", "figures", "worker", "plot", "state"],
    platform: /^(react|zustand)/,
  },
};
