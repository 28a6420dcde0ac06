import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { basename, resolve } from "node:path";
import { slug } from "../export/text";
import { type Files, zip } from "../export/zip";
import { isUrl } from "../formats/download";
import { folderOf, kindOf, nameOf } from "../formats/file-kinds";
import { Refusal } from "../formats/refusal";
import type { SourceFile } from "../formats/source-file";
import { isVideo, isVideoIndex, shortcutText } from "../formats/video-files";
import { Memo } from "../load/files/folder";
import { textLogs } from "../load/files/inventory";
import { refuseNoData, whyNoData } from "../load/files/no-data";
import { MANIFEST_FILE, RUN_FORMAT } from "../run/manifest";
import { type Call, flagOf, hasFlag, UsageError } from "./call";
import { readPaths } from "./read-paths";
import { studyPaths } from "./read-study";
import { runServer } from "./server";
import { print, warn } from "./terminal";

const HOST = "127.0.0.1";

/** The data files, the videos, and whatever was named outright. The page does the reading, so it can ask about a mapping. */
async function runFiles(paths: string[]): Promise<SourceFile[]> {
  const all = await readPaths(studyPaths(paths));
  const named = new Set(paths.map((path) => basename(path)));
  let shared = folderOf(all[0]?.path ?? "");
  for (const { path } of all) while (shared && !path.startsWith(`${shared}/`)) shared = folderOf(shared);
  // The innermost shared folder stays, since a run may take its name or a column from it.
  const above = shared.length - nameOf(shared).length;
  const inside = all.map(({ path, blob }) => ({ path: path.slice(above), blob }));
  const data = inside.filter(
    ({ path }) => whyNoData(path.slice(shared.length - above)) === null || named.has(nameOf(path)),
  );
  const logs = data.filter(({ path }) => nameOf(path) !== MANIFEST_FILE);
  const files = [...new Set([...data, ...(await textLogs(inside, logs, { format: RUN_FORMAT }, new Memo()))])];
  if (files.length === 0) refuseNoData(all.map(({ path }) => path));
  return [...new Set([...files, ...inside.filter(({ path }) => isVideo(path) || isVideoIndex(path))])];
}

/** In place of each video it holds a shortcut, so that none is read before it is looked at. */
async function archive(paths: string[], serve: (video: SourceFile) => string): Promise<Uint8Array> {
  const files: Files = new Map();
  for (const file of await runFiles(paths)) {
    const blob = isVideo(file.path) ? new Blob([shortcutText(serve(file))]) : file.blob;
    files.set(file.path, new Uint8Array(await blob.arrayBuffer()));
  }
  const [[path, bytes]] = files;
  return files.size === 1 && kindOf(path) === "zip" ? bytes : zip(files);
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
  await runFiles(call.paths);

  const { server, runPath } = runServer(slug(basename(resolve(call.paths[0]))), (serve) => archive(call.paths, serve));
  await once(server.listen(Number(port), HOST), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const message = `Port ${port} ${code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`}.`;
    throw new Refusal({ message, remedy: "Give another with --port, or leave the flag out." });
  });
  process.once("SIGINT", () => process.exit(0));
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/#run=${runPath}`;
  print(`${url}\nServing on this computer only. Ctrl-C stops it.`);
  if (!hasFlag(call, "no-browser")) openBrowser(url);
}
