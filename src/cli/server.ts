import { randomUUID } from "node:crypto";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import type { SourceFile } from "../formats/source-file";
import { endingOf, isVideo } from "../formats/video-files";
import { SITE_FOLDER } from "../node/site";
import { warn } from "./terminal";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
]);

const HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

/** Requests are looked up in this list, so no request's text ever becomes a path. */
function siteRoutes(): Map<string, string> {
  const paths = readdirSync(SITE_FOLDER, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(SITE_FOLDER, path)).isFile());
  return new Map([["/", "index.html"], ...files.map((path) => [`/${path.replaceAll(sep, "/")}`, path] as const)]);
}

/** The bytes that a Range header asks for, up to but not including the second. Null where it is to be ignored. */
function rangeOf(header: string | undefined, size: number): [number, number] | null {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? "") ?? [];
  if (!first) return last ? [Math.max(0, size - Number(last)), size] : null;
  if (!last) return [Number(first), size];
  return Number(last) < Number(first) ? null : [Number(first), Math.min(size, Number(last) + 1)];
}

/** A browser seeks in a video by asking for parts of it. */
async function sendVideo(
  { path, blob }: SourceFile,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const range = rangeOf(request.headers.range, blob.size);
  const [from, to] = range ?? [0, blob.size];
  const type = endingOf(path) === "webm" ? "video/webm" : "video/mp4";
  const headers = { ...HEADERS, "Accept-Ranges": "bytes", "Content-Type": type };
  if (range && from >= to)
    return void response.writeHead(416, { ...headers, "Content-Range": `bytes */${blob.size}` }).end();
  const part = range && { "Content-Range": `bytes ${from}-${to - 1}/${blob.size}` };
  response.writeHead(range ? 206 : 200, { ...headers, ...part, "Content-Length": to - from });
  if (request.method === "HEAD") response.end();
  else await pipeline(blob.slice(from, to).stream(), response);
}

/** A file that is being written is read from where it is `onDisk`, since its blob goes stale with the next row. */
type ServedFile = SourceFile & { onDisk?: string };

/** Takes a file, and gives the address at which it is served from then on. */
export type Serve = (file: ServedFile) => string;

/** What the page is pointed at. It is made anew for each request. */
export interface ServedRun {
  route: string;
  type: string;
  read(serve: Serve): Promise<Uint8Array>;
}

/** Serves the app, the run and the files that it names, at paths that other users of the machine cannot guess. */
export function runServer(run: ServedRun): { server: Server; runPath: string } {
  const routes = siteRoutes();
  const secret = randomUUID();
  const runPath = `${secret}/${run.route}`;
  const served = new Map<string, ServedFile>();
  const routeOf = (file: ServedFile): string => {
    const route = `/${secret}/files/${file.path.split("/").map(encodeURIComponent).join("/")}`;
    served.set(route, file);
    return route;
  };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url = "", socket } = request;
    const head = (status: number, type = "text/plain; charset=utf-8"): ServerResponse =>
      response.writeHead(status, { ...HEADERS, "Content-Type": type });
    // Another name that resolves here would let a web page read the run.
    const own = ["127.0.0.1", "localhost"].some((host) => headers.host === `${host}:${socket.localPort}`);
    const path = url.split("?")[0];
    const [file, ofRun] = [routes.get(path), served.get(path)];
    if (!own) head(403).end("This server answers only to its own host name.\n");
    else if (method !== "GET" && method !== "HEAD") head(405).end("This server only reads.\n");
    else if (path === `/${runPath}`) {
      const bytes = await run.read((own) => `http://${headers.host}${routeOf(own)}`);
      response.setHeader("Content-Length", bytes.length);
      head(200, run.type).end(bytes);
    } else if (ofRun?.onDisk && !isVideo(ofRun.path)) {
      await pipeline(createReadStream(ofRun.onDisk), head(200, "application/octet-stream"));
    } else if (ofRun) await sendVideo(ofRun, request, response);
    else if (file) {
      const type = TYPES.get(extname(file)) ?? "application/octet-stream";
      await pipeline(createReadStream(join(SITE_FOLDER, file)), head(200, type));
    } else head(404).end("Not found.\n");
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: Error) => {
      if (response.headersSent) return;
      warn(error.message);
      response.writeHead(500, HEADERS).end();
    });
  });
  return { server, runPath };
}
