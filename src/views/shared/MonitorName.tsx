import { Fragment, type ReactNode, useCallback } from "react";
import { monitorStyle } from "../../charts/colors";
import { Swatch } from "../../plot/Swatch";
import { useStore } from "../../state/context";

/** A line may break after an underscore. */
function breakable(name: string): ReactNode {
  return name.split(/(?<=_)/).map((part, at) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a name never move
    <Fragment key={at}>
      {at > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}

export function MonitorName({ name }: { name: string }) {
  return (
    <span className="swatched">
      <Swatch {...useMonitorStyle()(name)} />
      <bdi>{breakable(name)}</bdi>
    </span>
  );
}

export function useMonitorStyle(): (name: string) => ReturnType<typeof monitorStyle> {
  const monitors = useStore(({ run, study }) => run?.monitors ?? study?.methods);
  return useCallback((name) => monitorStyle(monitors ?? [], name), [monitors]);
}
