import type { ReactNode } from "react";
import type { Manifest } from "../../run/manifest";
import type { Notice } from "../../run/notice";
import { useWorkspace } from "../../state/context";
import { Fold } from "./Fold";
import "./Notices.css";

const SHOWN_AT_ONCE = 4;

interface Props<Kind> {
  notices: readonly Kind[];
  /** More buttons or links for a notice, beside its own offer. */
  actions?(notice: Kind): ReactNode;
  onOffer?(manifest: Manifest): void;
}

/** Warnings first; beyond the first few, the rest fold away. */
export function Notices<Kind extends Notice>({ notices, actions, onOffer }: Props<Kind>) {
  const { remap } = useWorkspace().runs;
  const items = notices
    .toSorted((a, b) => Number(b.level === "warning") - Number(a.level === "warning"))
    .map((notice) => {
      const { code, level, message, monitor, offer } = notice;
      return (
        <li key={`${code} ${monitor} ${message}`} className={`notice ${level}`}>
          <strong>{level === "warning" ? "Warning" : "Note"}</strong>
          <span>{message}</span>
          {offer && (
            <button type="button" onClick={() => (onOffer ?? remap)(offer.manifest)}>
              {offer.label}
            </button>
          )}
          {actions?.(notice)}
        </li>
      );
    });
  if (items.length === 0) return null;
  return (
    <div className="notices">
      <ul>{items.slice(0, SHOWN_AT_ONCE)}</ul>
      {items.length > SHOWN_AT_ONCE && (
        <Fold name="More notices" summary={<span className="muted">{items.length - SHOWN_AT_ONCE} more</span>}>
          <ul>{items.slice(SHOWN_AT_ONCE)}</ul>
        </Fold>
      )}
    </div>
  );
}
