import { mkdir, rm, writeFile } from "node:fs/promises";
import { bytesOf } from "./simulator/files";
import { SIMULATORS } from "./simulator/samples";

for (const [folder, simulate] of Object.entries(SIMULATORS)) {
  const texts = await simulate();
  const directory = new URL(`${folder}/`, import.meta.url);
  await rm(directory, { recursive: true, force: true });
  for (const [name, text] of Object.entries(texts)) {
    const file = new URL(name, directory);
    await mkdir(new URL(".", file), { recursive: true });
    await writeFile(file, bytesOf(name, text));
  }
}
