import { FAILURE, SUCCESS } from "../../charts/colors";
import { Swatch } from "../../charts/Swatch";

export function Outcome({ failed }: { failed: boolean }) {
  return (
    <span className="swatched">
      <Swatch {...(failed ? FAILURE : SUCCESS)} />
      <span>{failed ? "failure" : "success"}</span>
    </span>
  );
}
