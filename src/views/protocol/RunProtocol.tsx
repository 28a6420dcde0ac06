import { counted, formatCount } from "../../formats/counts";
import type { ProtocolStatus } from "../../protocol/status";
import type { PrimaryTest } from "../../report/primary-test";
import { useRun, useStudy } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Empty } from "../shared/Empty";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { type AnyClaim, ClaimsTable } from "./ClaimsTable";
import { Exclusions } from "./Exclusions";
import { LockCard } from "./LockCard";
import { PrimaryCard } from "./PrimaryCard";
import { StatusCard } from "./StatusCard";

interface Props {
  protocol: ProtocolStatus;
  file: unknown;
  primary: PrimaryTest | null;
  claims: AnyClaim[];
  /** Whether the logs are read otherwise than their own run.json says. */
  mapping: boolean;
  of: "run" | "study";
}

function Findings({ protocol, file, primary, claims, mapping, of }: Props) {
  const reproduced = claims.filter(({ reproduces }) => reproduces).length;
  const basis = `${file === null ? "the default" : "the protocol's"} settings${mapping ? " and the changed mapping" : ""}`;
  return (
    <>
      <div className="columns">
        <StatusCard protocol={protocol} />
        <LockCard protocol={protocol} file={file} />
      </div>
      <Section
        title={<Term name="primaryTest">Primary test</Term>}
        lead={
          primary &&
          `On all test episodes${protocol.exclusions.length > 0 ? " that are not excluded," : ""} under ${basis}, whatever this view's.`
        }
      >
        {primary ? (
          <PrimaryCard test={primary} />
        ) : (
          <Empty title="No primary test was named">
            Only a comparison that a protocol names in advance gets a verdict.
          </Empty>
        )}
      </Section>
      <Exclusions exclusions={protocol.exclusions} />
      <Section
        title={<Term name="claim">Claims</Term>}
        lead={
          claims.length > 0 &&
          `${formatCount(reproduced)} of ${counted(claims.length, "claim")} reproduced to the printed digits, under ${basis}.`
        }
      >
        {claims.length > 0 ? (
          <ClaimsTable claims={claims} />
        ) : (
          <Empty title={`The ${of} lists no claims`}>
            List a paper's figures under <code>claims</code> in {of}.json, and each is recomputed here.
          </Empty>
        )}
      </Section>
    </>
  );
}

export function RunProtocol() {
  const { mapping } = useRun();
  const protocol = useQuery("protocolStatus").data;
  const verification = useQuery("verification").data;
  if (!protocol || !verification) return <Pending />;
  return <Findings {...verification} protocol={protocol} mapping={mapping !== undefined} of="run" />;
}

export function StudyProtocol() {
  const { plan, changes, complete } = useStudy();
  const protocol = useQuery("studyStatus").data;
  const { data, stale } = useQuery("studyVerification");
  if (!protocol || !data || stale || !complete) return <Pending />;
  const mapping = Object.keys(changes.answers).length > 0;
  return <Findings {...data} protocol={protocol} file={plan.protocol} mapping={mapping} of="study" />;
}
