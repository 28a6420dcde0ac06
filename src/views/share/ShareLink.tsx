import { useStore, useWorkspace } from "../../state/context";
import type { OpenRun, OpenStudy } from "../../state/source";
import { CopyButton } from "../shared/CopyButton";

const isOnThisMachine = (url: string): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export function ShareLink() {
  const { url, source } = useStore(({ run, study }) => study ?? run) as OpenStudy | OpenRun;
  const noun = useStore(({ study }) => (study ? "study" : "run"));
  const { address } = useWorkspace();
  const isBlind = useStore(({ blind }) => blind !== null);
  if (isBlind) {
    return (
      <p className="muted">
        A link would name the {noun}. Send a file below, or link to its site on a host that does not.
      </p>
    );
  }
  // A one-file export on a web host can be linked to, though its run has no URL.
  const hosted = source.origin.embedded && location.protocol.startsWith("http");
  if (url === null && !hosted) {
    return (
      <p className="muted">
        This {noun} was opened from a file, so it has no address to link to. Send the HTML file, or put the static site
        on any web host and link to that.
      </p>
    );
  }
  const link = address.link();
  const local = location.protocol === "file:" || [url ?? link, link].some(isOnThisMachine);
  return (
    <>
      <div className="share-link">
        <input type="text" readOnly aria-label="Link to this view" value={link} onFocus={(e) => e.target.select()} />
        <CopyButton text={link}>Copy link</CopyButton>
      </div>
      <p className="muted">
        It restores this view digit for digit{url && `, and tells its reader if the ${noun}'s files have changed`}.
        {local && <strong> This address works on this computer only: for others, send the HTML file.</strong>}
      </p>
    </>
  );
}
