import { mkdir, rm, writeFile } from "node:fs/promises";
import { gzipSync, strToU8 } from "fflate";
import { SIMULATORS } from "./simulator/samples";

for (const [folder, simulate] of Object.entries(SIMULATORS)) {
  const texts = await simulate();
  const directory = new URL(`${folder}/`, import.meta.url);
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory);
  for (const [name, text] of Object.entries(texts)) {
    // With no date in the header, the same seed gives the same bytes.
    const content = name.endsWith(".gz") ? gzipSync(strToU8(text), { level: 9, mtime: 0 }) : text;
    await writeFile(new URL(name, directory), content);
  }
}
