import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { validate } from "../run/json-file";
import { type Manifest, manifestSchema, RUN_FORMAT } from "../run/manifest";

export async function readJson({ path, blob }: SourceFile): Promise<unknown> {
  const text = await blob.text();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal({ file: path, message: `It is not JSON: ${(error as Error).message}.`, remedy: "Correct it." });
  }
}

export async function readManifest(file: SourceFile): Promise<Manifest> {
  return validate(file.path, await readJson(file), manifestSchema, RUN_FORMAT);
}
