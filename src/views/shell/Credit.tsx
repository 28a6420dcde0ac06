import type { Manifest } from "../../run/manifest";
import "./Credit.css";

/** What the run says of itself. Its source is linked only if it is a web address. */
export function Credit({ manifest: { description, source, licence } }: { manifest: Manifest }) {
  if (!description && !source && !licence) return null;
  const link = (
    <a href={source} target="_blank" rel="noreferrer">
      {source}
    </a>
  );
  return (
    <footer className="page muted run-credit">
      <p>
        {description} {source && <>Source: {/^https?:\/\//.test(source) ? link : source}.</>}{" "}
        {licence && `Licence: ${licence}.`}
      </p>
    </footer>
  );
}
