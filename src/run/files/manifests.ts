import * as z from "zod";
import { checkLimit } from "../../formats/limits";
import { quote, Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { refusalOf } from "../../formats/unreadable";
import { validate } from "../json-file";
import {
  MANIFEST_FILE,
  type Manifest,
  manifestSchema,
  mappingSchema,
  monitorSchema,
  PROTOCOL_FILE,
  RUN_FORMAT,
} from "../manifest";
import { TIMER } from "../run";

const MOST_BYTES = 2 ** 24;

function checkNesting(value: unknown, depth: number): void {
  if (typeof value !== "object" || value === null) return;
  checkLimit("nesting", depth);
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

export async function readJsonFile({ path: file, blob }: SourceFile): Promise<unknown> {
  if (blob.size > MOST_BYTES) {
    throw new Refusal({ file, message: "It is larger than 16 MB.", remedy: "If it is a log, give it another name." });
  }
  try {
    const json: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await blob.arrayBuffer()));
    checkNesting(json, 1);
    return json;
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw refusalOf(error, file);
    const message = `It is not valid JSON in UTF-8 (${error.message.replace(/\s+/g, " ")}).`;
    throw new Refusal({ file, message, remedy: "Mend it; JSON allows no comments and no trailing commas." });
  }
}

export function checkManifest(json: unknown): Manifest {
  const manifest = validate(MANIFEST_FILE, json, manifestSchema, RUN_FORMAT);
  const names = [TIMER, ...(manifest.monitors ?? []).map(({ name }) => name)];
  checkLimit("monitors", names.length - 1, MANIFEST_FILE);
  const mixed = manifest.monitors?.find(
    (one) => one.alarmTime && (one.transform || one.threshold || one.direction === "lower"),
  );
  if (mixed) {
    const message = `The monitor ${quote(mixed.name)} has an "alarmTime", so it has no scores to sum, turn or compare.`;
    throw new Refusal({ file: MANIFEST_FILE, message, remedy: 'Remove its "transform", "direction" and "threshold".' });
  }
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice === undefined) return manifest;
  const message = `The monitor name ${quote(twice)} is ${twice === TIMER ? "the built-in timer's" : "used twice"}.`;
  throw new Refusal({ file: MANIFEST_FILE, message, remedy: 'Choose another "name", and keep the "column".' });
}

const protocolMapping = z.object({ ...mappingSchema.shape, monitors: z.array(monitorSchema).optional() });

/** What run.json leaves unsaid, the protocol says. An exported bundle is already tidy, and takes only its monitors. */
export function withProtocol(manifest: Manifest, protocol: unknown): Manifest {
  if (protocol === null) return manifest;
  const { monitors: locked = [], ...mapping } = validate(PROTOCOL_FILE, protocol, protocolMapping, RUN_FORMAT);
  const own = manifest.monitors ?? [];
  const added = locked.filter(({ name }) => !own.some((monitor) => monitor.name === name));
  const monitors = added.length > 0 ? { monitors: [...own, ...added] } : {};
  return checkManifest({ ...(manifest.tidiedFrom ? {} : mapping), ...manifest, ...monitors });
}
