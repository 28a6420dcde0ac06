import { useMonitorStyle } from "../../charts/colors";
import { Swatch } from "../../charts/Swatch";

export function MonitorName({ name }: { name: string }) {
  return (
    <span className="swatched">
      <Swatch {...useMonitorStyle()(name)} />
      <bdi>{name}</bdi>
    </span>
  );
}
