import type { App } from "../export/app";
import type { SourceFile } from "../formats/source-file";
import type { ReadingOptions } from "../load/files/read-all";

/** What differs between Node and a browser. */
export interface Platform {
  readPaths(paths: string[]): Promise<SourceFile[]>;
  /** Gives `work` threads, where there are any and the files are worth them. */
  withReading<T>(files: SourceFile[], work: (options: ReadingOptions) => Promise<T>): Promise<T>;
  readApp(): Promise<App>;
}

export let platform: Platform;

/** Each of the package's two entry points calls this as it loads. */
export function runOn(own: Platform): void {
  platform = own;
}
