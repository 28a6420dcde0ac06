import { randomUUID } from "node:crypto";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { warn } from "./terminal";

/** The package holds the built site beside the command. */
export const SITE_FOLDER = fileURLToPath(new URL("../site/", import.meta.url));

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

/** Serves the app, and the run as a zip at a path that other users of the machine cannot guess. */
export function runServer(name: string, readRun: () => Promise<Uint8Array>): { server: Server; runPath: string } {
  const routes = siteRoutes();
  const runPath = `${randomUUID()}/${name}.zip`;

  async function answer(
    { method, headers, url = "", socket }: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const head = (status: number, type = "text/plain; charset=utf-8"): ServerResponse =>
      response.writeHead(status, { ...HEADERS, "Content-Type": type });
    // Another name that resolves here would let a web page read the run.
    const own = ["127.0.0.1", "localhost"].some((host) => headers.host === `${host}:${socket.localPort}`);
    const path = url.split("?")[0];
    const file = routes.get(path);
    if (!own) head(403).end("This server answers only to its own host name.\n");
    else if (method !== "GET" && method !== "HEAD") head(405).end("This server only reads.\n");
    else if (path === `/${runPath}`) {
      const bytes = await readRun();
      response.setHeader("Content-Length", bytes.length);
      head(200, "application/zip").end(bytes);
    } else if (file) {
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
