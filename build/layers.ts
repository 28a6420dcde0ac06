interface Layer {
  /** The layers that it may import. An entry with a slash allows that one file. */
  uses: string[];
  /** Packages that tie code to a browser or to Node. A layer with none runs in page, worker and command alike. */
  platform?: RegExp;
}

export const PLATFORM_PACKAGES = /^(node:|(react|react-dom|recharts|zustand|comlink)(\/|$))/;

const LOADING = ["basics", "formats", "run"];
const ANALYSIS = [...LOADING, "onsets", "metrics", "protocol", "report", "study", "verify"];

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
  // The audit asks only where two readings give different figures, so it needs the metrics.
  load: { uses: [...LOADING, "metrics"] },
  protocol: { uses: [...LOADING, "onsets", "metrics"] },
  report: { uses: [...LOADING, "onsets", "metrics", "protocol"] },
  study: { uses: [...LOADING, "onsets", "metrics", "load", "protocol", "report"] },
  verify: { uses: [...LOADING, "metrics", "protocol", "report", "study"] },
  export: { uses: [...ANALYSIS, "videos"] },
  worker: { uses: [...ANALYSIS, "sources", "videos", "load", "export"], platform: /^comlink/ },
  cli: { uses: [...ANALYSIS, "sources", "videos", "load", "export", "worker/job-pool"], platform: /^(node:|comlink)/ },
  charts: {
    uses: [...LOADING, "onsets", "metrics", "report", "study/table-types", "study/comparison-types", "export/text"],
    platform: /^(react|recharts)/,
  },
  state: { uses: [...ANALYSIS, "sources", "export", "worker"], platform: /^(react|zustand)/ },
  views: {
    uses: [...ANALYSIS, "sources", "videos", "export", "worker", "charts", "state"],
    platform: /^(react|zustand)/,
  },
};
