export interface SourceFile {
  /** With forward slashes. Folders that all of a run's files share carry no meaning. */
  path: string;
  blob: Blob;
}

export interface Progress {
  stage: "fetching" | "reading" | "checking" | "runs";
  /** Bytes, or the runs of a study; the total is null where it is unknown. */
  done: number;
  total: number | null;
}
