import { jsonText } from "../../export/text";
import type { ProtocolStatus } from "../../protocol/status";
import { describeSettings, REWRITTEN } from "../../report/provenance";
import { PROTOCOL_FILE } from "../../run/manifest";
import { useStore } from "../../state/context";
import { Fold } from "../shared/Fold";
import { WebLink } from "../shared/WebLink";
import { digestFact, Facts } from "./Facts";

export function LockCard({ protocol, file }: { protocol: ProtocolStatus; file: unknown }) {
  const run = useStore((state) => state.run);
  const { digest, lockedAt, openedAt, registration, anonymous, settings } = protocol;
  return (
    <section className="card stack protocol-card">
      <h2>{digest ? "The lock" : "No lock"}</h2>
      <Facts
        facts={[
          [file === null ? "Defaults" : "Settings", describeSettings(settings, run?.hasSensors ?? false)],
          digestFact(digest),
          ["Locked", lockedAt],
          ["Suite opened", openedAt],
          ["Registration", registration && <WebLink text={registration} />],
        ]}
      />
      <p className="muted">
        {file === null && `The ${run ? "run" : "study"} has no ${PROTOCOL_FILE}. `}
        {digest && "A digest shows that the file is unchanged, not when it was written. "}
        {registration && "The registration is the author's statement: check its date there."}
        {digest &&
          !registration &&
          (anonymous ? REWRITTEN : "No public registration is named, so the times are the author's word.")}
      </p>
      {file !== null && (
        <Fold name={PROTOCOL_FILE}>
          <pre>{jsonText(file)}</pre>
        </Fold>
      )}
    </section>
  );
}
