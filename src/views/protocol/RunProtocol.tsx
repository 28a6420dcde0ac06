import { counted, formatCount } from "../../formats/counts";
import { useRun } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Empty } from "../shared/Empty";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { Term } from "../shared/Term";
import { ClaimsTable } from "./ClaimsTable";
import { LockCard } from "./LockCard";
import { PrimaryCard } from "./PrimaryCard";
import { StatusCard } from "./StatusCard";

export function RunProtocol() {
  const { mapping } = useRun();
  const protocol = useQuery("protocolStatus").data;
  const verification = useQuery("verification").data;
  if (!protocol || !verification) return <Pending />;
  const { primary, claims, file } = verification;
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
        lead={primary && `On all test episodes under ${basis}, whatever this view's.`}
      >
        {primary ? (
          <PrimaryCard test={primary} />
        ) : (
          <Empty title="No primary test was named">
            Only a comparison that a protocol names in advance gets a verdict.
          </Empty>
        )}
      </Section>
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
          <Empty title="The run lists no claims">
            List a paper's figures under <code>claims</code> in run.json, and each is recomputed here.
          </Empty>
        )}
      </Section>
    </>
  );
}
