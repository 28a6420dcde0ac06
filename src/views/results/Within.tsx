import { Term } from "../shared/Term";

/** An interval under a headline figure. */
export function Within({ text }: { text: string }) {
  return (
    <>
      <Term name="interval">95%</Term>: {text}
    </>
  );
}
