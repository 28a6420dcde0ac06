import type { ReactNode } from "react";
import type { ProtocolStatus } from "../../protocol/status";
import { statusLabel } from "../../report/provenance";
import { Term } from "../shared/Term";
import { ViewLink } from "../shared/ViewLink";
import "./RunLine.css";

interface Props {
  name: string;
  origin: string;
  /** What was changed in the page, each leading to Data. */
  marks: (string | false)[];
  protocol: ProtocolStatus | undefined;
  /** The counts. */
  children: ReactNode;
}

/** What is open, be it a run or a study, and how far it can be trusted. */
export function RunLine({ name, origin, marks, protocol, children }: Props) {
  return (
    <div className="page run-line">
      <strong title={name}>{name}</strong>
      <span className={`badge ${origin === "simulated" ? "warning" : ""}`}>{origin}</span>
      {marks.map(
        (mark) =>
          mark && (
            <ViewLink key={mark} view="data" className="badge warning">
              {mark}
            </ViewLink>
          ),
      )}
      {children}
      <span className="run-status">
        <Term name="protocol">Protocol</Term>
        {protocol && (
          <ViewLink view="protocol" className={`badge ${protocol.status}`} data-testid="protocol-status">
            {statusLabel(protocol)}
          </ViewLink>
        )}
      </span>
    </div>
  );
}
