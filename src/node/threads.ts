import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../basics/arrays";
import { kindOf } from "../formats/file-kinds";
import type { Pool } from "../formats/jobs";
import type { ThreadPool } from "./pool";

/** Below this many bytes of text in all, threads cost more to start than they save. */
const WORTH_THREADS = 6e6;
const GLANCED_AT = 32;

interface Sized {
  path: string;
  size: number;
}

/** What a file's byte takes to read, beside one of text. Unlike a .feather, an .arrow is seldom packed. */
function costPerByte(path: string): number {
  if (!kindOf(path) || path.endsWith(".arrow")) return 0;
  if (/\.(?:gz|zip)$/i.test(path)) return 4;
  return kindOf(path) === "parquet" ? 1 / 7 : 1;
}

const areWorthThreads = (files: Sized[]): boolean =>
  sum(files, ({ path, size }) => size * costPerByte(path)) >= WORTH_THREADS;

/** The file, or a folder's first files. */
function glanceAt(path: string): Sized[] {
  try {
    const names = statSync(path).isDirectory() ? readdirSync(path).slice(0, GLANCED_AT) : [""];
    return names.map((name) => ({ path: join(path, name), size: statSync(join(path, name)).size }));
  } catch {
    // The walk over the paths says what is wrong with it.
    return [];
  }
}

const start = async (): Promise<ThreadPool> => (await import("./pool")).startPool();

let spare: ThreadPool | undefined;

/** Where the paths are plainly large, threads start while the command's own code is still loading. */
export async function withSpareThreads(paths: string[], command: () => Promise<void>): Promise<void> {
  if (areWorthThreads(paths.slice(0, GLANCED_AT).flatMap(glanceAt))) spare = await start();
  await command().finally(() => spare?.stop());
}

/** Runs `work` with a thread per core if the files are worth it. The threads end with it. */
export async function withThreads<T>(files: Sized[], work: (pool?: Pool) => Promise<T>): Promise<T> {
  if (!areWorthThreads(files)) return work();
  const taken = spare;
  spare = undefined;
  const pool = taken ?? (await start());
  return work(pool).finally(pool.stop);
}
