import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { bytesOf } from "./simulator/files";
import { SIMULATORS } from "./simulator/samples";

for (const [folder, simulate] of Object.entries(SIMULATORS)) {
  const texts = await simulate();
  const directory = new URL(`${folder}/`, import.meta.url);
  await mkdir(directory, { recursive: true });
  // The videos are written by film.ts.
  const old = (await readdir(directory)).filter((name) => name !== "videos");
  for (const name of old) await rm(new URL(name, directory), { recursive: true });
  for (const [name, text] of Object.entries(texts)) {
    const file = new URL(name, directory);
    await mkdir(new URL(".", file), { recursive: true });
    await writeFile(file, bytesOf(name, text));
  }
}
