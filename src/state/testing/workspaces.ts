import { expose } from "comlink";
import { afterEach, expect, vi } from "vitest";
import { createApi } from "../../worker/api";
import { Workspace } from "../workspace";
import { memoryHost } from "./memory-host";

export const files = (texts) => Object.entries(texts).map(([path, text]) => ({ path, blob: new Blob([text]) }));

/** The workers that are running. None may outlive its workspace. */
export const live = new Set();
const opened = [];
afterEach(() => {
  for (const workspace of opened.splice(0)) workspace.close();
  vi.restoreAllMocks();
  expect(live.size).toBe(0);
});

function startWorker() {
  const { port1, port2 } = new MessageChannel();
  expose(createApi(), port1);
  live.add(port2);
  return Object.assign(port2, { terminate: () => live.delete(port2) && port2.close() });
}

/** As a new tab at that address, on the given storage. */
export async function start(items = new Map(), fragment = "") {
  const host = memoryHost(startWorker, items);
  host.entries[0] = fragment;
  const workspace = new Workspace(host);
  opened.push(workspace);
  await workspace.address.start();
  return workspace;
}

export async function open(chosen, items = new Map(), fragment = "") {
  const workspace = await start(items, fragment);
  await workspace.files.choose(chosen);
  return workspace;
}
