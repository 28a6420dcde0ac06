import type { SourceFile } from "../formats/source-file";
import type { ReadingOptions } from "../load/files/read-all";
import { type Mapping, type SettingOptions, sortOptions } from "./options";
import { platform } from "./platform";
import { asRefusedInput } from "./refused-input";
import type { Changes } from "./settings";
import { filesOf, partsOf, type Source } from "./source";

export interface Read {
  files: SourceFile[];
  reading: ReadingOptions;
  changes: Changes;
}

/** What every call of the library begins and ends with: its options checked, its files, and its refusal worded. */
export async function withSource<T>(
  source: Source,
  options: SettingOptions & Mapping,
  work: (read: Read) => Promise<T>,
): Promise<T> {
  try {
    const { changes, mapping } = sortOptions(options);
    const files = await filesOf(partsOf(source), platform.readPaths);
    return await platform.withReading(files, (own) => work({ files, reading: { ...own, mapping }, changes }));
  } catch (error) {
    throw asRefusedInput(error, options);
  }
}
