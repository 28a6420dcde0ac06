export interface PublicRun {
  folder: string;
  title: string;
  description: string;
  /** Who logged and published the data. */
  credit: string;
  source: string;
  licence: string;
  /** Of our run.json, relative to the page. Its files are the authors' own, each at a fixed commit. */
  url: string;
}

export const PUBLIC_RUNS: PublicRun[] = [
  {
    folder: "pi0-libero-10",
    title: "π0, LIBERO-10",
    description: "Ten long tasks, with four scores computed from the policy's own actions.",
    credit: "the ActProbe authors",
    source: "https://github.com/air-embodied-brain/actprobe",
    licence: "Apache-2.0",
    url: "public-runs/pi0-libero-10/run.json",
  },
  {
    folder: "groot-robocasa",
    title: "GR00T, RoboCasa",
    description: "Nine kitchen tasks, where a running sum looks near perfect until time is taken out.",
    credit: "the ActProbe authors",
    source: "https://github.com/air-embodied-brain/actprobe",
    licence: "Apache-2.0",
    url: "public-runs/groot-robocasa/run.json",
  },
  {
    folder: "pi05-libero-spatial",
    title: "π0.5, LIBERO-Spatial with delays",
    description: "Each task under six conditions, ranked within each so that the condition gives nothing away.",
    credit: "the armbench contributors",
    source: "https://github.com/Shiraikuroko123/armbench-vla-runtime",
    licence: "MIT",
    url: "public-runs/pi05-libero-spatial/run.json",
  },
  {
    folder: "oft-libero-spatial-lengths",
    title: "OpenVLA-OFT, LIBERO-Spatial",
    description: "Outcomes and lengths with no scores: all that a timer needs to look good.",
    credit: "the vla-evaluation-harness authors",
    source: "https://github.com/allenai/vla-evaluation-harness",
    licence: "Apache-2.0",
    url: "public-runs/oft-libero-spatial-lengths/run.json",
  },
];

/** Its study.json names runs of the list above. */
export const PUBLIC_STUDY: Omit<PublicRun, "folder"> = {
  title: "π0 and GR00T, side by side",
  description: "The same four scores on two policies and suites, as one table.",
  credit: "the ActProbe authors",
  source: "https://github.com/air-embodied-brain/actprobe",
  licence: "Apache-2.0",
  url: "public-runs/study.json",
};
