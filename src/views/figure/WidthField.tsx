import { create } from "zustand";
import { COLUMN, TEXT_WIDTH } from "../../figures/widths";
import { SelectField } from "../shared/Fields";

const OPTIONS = [
  [2.7, "half a page"],
  [COLUMN, "a column"],
  [3.5, "a column of the IEEE's"],
  [TEXT_WIDTH, "a page"],
  [7, "two columns"],
].map(([inches, what]) => ({ value: `${inches}`, label: `${inches} in, ${what}` }));

/** One width for all charts, since they go into one paper. It is no part of what a link or an export shows. */
export const useInches = create(() => ({ inches: COLUMN }));

export function WidthField() {
  const { inches } = useInches();
  const choose = (value: string): void => useInches.setState({ inches: Number(value) });
  return <SelectField label="Printed width" value={`${inches}`} options={OPTIONS} onChange={choose} />;
}
