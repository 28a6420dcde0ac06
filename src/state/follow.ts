import { Refusal } from "../formats/refusal";
import { expectArrival, mirrorInAddress, writeAddress } from "./address";
import { explain } from "./ask";
import { type Link, readLink } from "./link";
import { type Arrival, cancelLoad, openFiles, openUrl } from "./open";
import { restore } from "./restore";
import { type OpenRun, useStore } from "./store";
import { mayLeaveView } from "./unsaved";

/** The block in which a one-file export holds its run, as a zip in base64. */
const EMBEDDED = "embedded-run";

const arrivalAt =
  (link: Link): Arrival =>
  (run) => {
    expectArrival();
    return restore(link, run);
  };

/** Back and Forward within the open run. They undo neither a mapping nor an onset edit. */
function revisit(link: Link, run: OpenRun): void {
  const { view, monitor, selection, settings } = restore(link, run);
  const now = useStore.getState();
  expectArrival();
  if (view !== now.view && !mayLeaveView()) writeAddress();
  else {
    const kept = { ...settings, onsetEdits: now.settings.onsetEdits };
    const same = JSON.stringify(kept) === JSON.stringify(now.settings);
    useStore.setState({ view, monitor, selection, settings: same ? now.settings : kept, linkWarnings: [] });
  }
}

function showWithoutRun(link: Link): void {
  const wantsProtocol = link.parts.some(([key, text]) => key === "view" && text === "protocol");
  const note = "That address is a view of files on someone's computer, which no link can open. Choose the files.";
  const lost = !wantsProtocol && link.parts.length > 0;
  expectArrival();
  useStore.setState({ view: wantsProtocol ? "protocol" : "start", selection: {}, note: lost ? note : null });
}

async function follow(fragment: string): Promise<void> {
  const { run, loading } = useStore.getState();
  if (loading) cancelLoad();
  const link = readLink(fragment);
  const madeFor: string | undefined = history.state?.source;
  if (run && fragment && madeFor === run.source.id) revisit(link, run);
  else if (link.url !== null) {
    // Under the id that it had before a reload, so that Back finds its other entries open already.
    const opened = await openUrl(link.url, arrivalAt(link), link.mapping, madeFor);
    if (!opened && run) writeAddress();
  } else if (run && fragment && madeFor === undefined) useStore.setState(arrivalAt(link)(run));
  else showWithoutRun(link);
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  try {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  } catch {
    throw new Refusal({
      message: "The run inside this file is damaged or cut off.",
      remedy: "Ask for the file again.",
    });
  }
}

async function openEmbedded(block: HTMLElement): Promise<void> {
  const link = readLink(location.hash.slice(1) || (block.dataset.link ?? ""));
  const bytes = decode(block.textContent ?? "");
  await openFiles([{ path: "run.zip", blob: new Blob([bytes]) }], arrivalAt({ ...link, url: null }), EMBEDDED);
}

function report(error: unknown): void {
  useStore.setState({ refusal: explain(error), refusedSource: null });
}

/** Opens what the address or the document names, and from then on keeps the address and the page in step. */
export function followAddress(): void {
  mirrorInAddress();
  addEventListener("popstate", () => follow(location.hash.slice(1)).catch(report));
  const block = document.getElementById(EMBEDDED);
  if (block) openEmbedded(block).catch(report);
  else if (location.hash) follow(location.hash.slice(1)).catch(report);
}
