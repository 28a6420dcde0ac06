interface Sources {
  script: string;
  style: string;
  worker: string;
}

/** Only our own code may run, whatever a run or a link holds. A run may be fetched from any host that a user names. */
export function contentPolicy({ script, style, worker }: Sources): string {
  return [
    "default-src 'none'",
    `script-src ${script}`,
    `style-src ${style}`,
    `worker-src ${worker}`,
    "img-src 'self' data: blob:",
    "connect-src http: https:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
