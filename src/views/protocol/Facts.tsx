import { Fragment, type ReactNode } from "react";
import { Term } from "../shared/Term";

export type Fact = [label: ReactNode, value: ReactNode];

/** Facts with no value are left out. */
export function Facts({ facts }: { facts: Fact[] }) {
  const placed = facts.map(([label, value], position) => ({ label, value, position })).filter(({ value }) => value);
  return (
    <dl className="facts">
      {placed.map(({ label, value, position }) => (
        <Fragment key={position}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export const digestFact = (digest: string | null): Fact => [
  <Term key="digest" name="digest">
    Digest
  </Term>,
  digest && <code>{digest}</code>,
];
