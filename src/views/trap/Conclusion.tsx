import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { CopyButton } from "../shared/CopyButton";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";

export function Conclusion() {
  const monitor = useStore((state) => state.monitor);
  const { data } = useQuery("conclusion", monitor);
  return (
    <Section title="The conclusion, for a review" actions={data && <CopyButton text={data.text} />}>
      {data ? (
        <div className="card stack">
          <p className="conclusion" data-testid="conclusion">
            {data.text}
          </p>
          <Notices notices={data.notices} />
        </div>
      ) : (
        <Pending />
      )}
    </Section>
  );
}
