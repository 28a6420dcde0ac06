import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { basename, resolve } from "node:path";
import { blob as blobOf } from "node:stream/consumers";
import { slug } from "../export/text";
import { type Files, zip } from "../export/zip";
import { isUrl } from "../formats/download";
import { kindOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import { type Listing, watchRoute, zipRoute } from "../formats/served";
import type { SourceFile } from "../formats/source-file";
import { isVideo, shortcutText } from "../formats/video-files";
import { refuseNoData } from "../load/files/no-data";
import { HEAD_BYTES, runFilesAmong } from "../load/files/run-files";
import { readPaths, studyPaths } from "../node/read-paths";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { runServer, type Serve } from "./server";
import { print, warn } from "./terminal";

const HOST = "127.0.0.1";

/** The page does the reading, so that it can ask about a mapping. */
async function runFiles(paths: string[]): Promise<SourceFile[]> {
  const all = await readPaths(studyPaths(paths));
  const files = await runFilesAmong(
    all,
    paths.map((path) => basename(path)),
  );
  return files.length > 0 ? files : refuseNoData(all.map(({ path }) => path));
}

/** In place of each video it holds a shortcut, so that none is read before it is looked at. */
async function archive(paths: string[], serve: Serve): Promise<Uint8Array> {
  const files: Files = new Map();
  for (const file of await runFiles(paths)) {
    const blob = isVideo(file.path) ? new Blob([shortcutText(serve(file))]) : file.blob;
    files.set(file.path, new Uint8Array(await blob.arrayBuffer()));
  }
  const [[path, bytes]] = files;
  return files.size === 1 && kindOf(path) === "zip" ? bytes : zip(files);
}

/** A watched run's files as they are now. A path that is not there may yet be made. */
async function listRun(paths: string[], serve: Serve): Promise<Listing> {
  try {
    const found = await readPaths(paths.filter((path) => existsSync(path)));
    const files = await runFilesAmong(
      found.map((file) => ({ ...file, onDisk: resolve("/", file.path) })),
      paths.map((path) => basename(path)),
      ({ onDisk }) =>
        blobOf(createReadStream(onDisk, { end: HEAD_BYTES - 1 })).catch(() => new Blob()) as Promise<Blob>,
    );
    const listed = files.flatMap((file) => {
      const stats = statSync(file.onDisk, { throwIfNoEntry: false });
      return stats ? { path: file.path, size: stats.size, modified: stats.mtimeMs, url: serve(file) } : [];
    });
    return { files: listed, now: Date.now() };
  } catch (error) {
    if (error instanceof Refusal) return { problems: error.problems };
    throw error;
  }
}

function openBrowser(url: string): void {
  const launchers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [command, ...args] = launchers[process.platform] ?? ["xdg-open"];
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => warn("No browser could be started. Open the address yourself."))
    .unref();
}

export async function open(call: Call): Promise<void> {
  const port = flagOf(call, "port") ?? "0";
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new UsageError("The port must be a number up to 65535.");
  if (call.paths.some(isUrl)) throw new UsageError("open serves local files. Paste a URL into the start page.");
  const { paths } = call;
  const isWatched = hasFlag(call, "watch");
  if (!isWatched) await runFiles(paths);
  else for (const path of paths) if (!existsSync(path)) warn(`${path} is not there yet. Waiting for it.`);

  const name = slug(basename(resolve(paths[0])));
  const { server, runPath } = runServer(
    isWatched
      ? {
          route: watchRoute(name),
          type: "application/json",
          read: async (serve) => Buffer.from(JSON.stringify(await listRun(paths, serve))),
        }
      : { route: zipRoute(name), type: "application/zip", read: (serve) => archive(paths, serve) },
  );
  await once(server.listen(Number(port), HOST), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const message = `Port ${port} ${code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`}.`;
    throw new Refusal({ message, remedy: "Give another with --port, or leave the flag out." });
  });
  process.once("SIGINT", () => process.exit(0));
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/#run=${runPath}`;
  print(`${url}\n${isWatched ? "Watching, and serving" : "Serving"} on this computer only. Ctrl-C stops it.`);
  if (!hasFlag(call, "no-browser")) openBrowser(url);
}
