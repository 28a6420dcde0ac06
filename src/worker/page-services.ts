// What a worker has the page do for it.

import { expose, type Remote, transfer, wrap } from "comlink";
import type { Rewrap } from "../export/videos";

const REQUEST = "serve me";
const PIECE = 2 ** 22;

interface PageServices {
  read(blob: Blob): Promise<ArrayBuffer>;
  rewrap: Rewrap;
}

async function read(blob: Blob): Promise<ArrayBuffer> {
  const bytes = await blob.arrayBuffer();
  return transfer(bytes, [bytes]);
}

/** The page's side. */
export function serving(worker: Worker, rewrap: Rewrap): Worker {
  worker.addEventListener("message", ({ data, ports }) => data === REQUEST && expose({ read, rewrap }, ports[0]));
  return worker;
}

let services: Remote<PageServices> | undefined;

function page(): Remote<PageServices> {
  if (services) return services;
  const { port1, port2 } = new MessageChannel();
  postMessage(REQUEST, { transfer: [port2] });
  services = wrap<PageServices>(port1);
  return services;
}

/** A worker is one script, which this code would make a third larger. The page loads it on demand. */
export const rewrapInPage: Rewrap = (bytes) => page().rewrap(bytes);

/**
 * In a page that is opened from disk, WebKit lets no worker read a blob, not even its own. It may still slice one and
 * send it. Libraries read blobs too, so the methods themselves are replaced.
 */
export function readBlobsInPage(): void {
  const methods: Partial<Blob> & ThisType<Blob> = {
    arrayBuffer() {
      return page().read(this);
    },
    async bytes() {
      return new Uint8Array(await page().read(this));
    },
    async text() {
      return new TextDecoder().decode(await page().read(this));
    },
    stream() {
      let at = 0;
      return new ReadableStream({
        pull: async (controller) => {
          if (at >= this.size) return controller.close();
          at += PIECE;
          controller.enqueue(await this.slice(at - PIECE, at).bytes());
        },
      });
    },
  };
  Object.assign(Blob.prototype, methods);
}
