import type { ReactNode } from "react";
import { EPISODE_FILTERS, type EpisodeFilter, type KindFilter } from "../../report/episode-filters";
import { ViewLink } from "./ViewLink";

interface Props {
  show: EpisodeFilter;
  task?: string;
  stream?: string;
  kind?: KindFilter;
  /** For a count made in Timer trap: the threshold that was tried there. */
  timer?: number;
  /** The selected one by default. */
  monitor?: string;
  children: ReactNode;
}

/** A count, as a link to the episodes behind it. */
export function Count({ monitor, children, ...selection }: Props) {
  return (
    <ViewLink
      view="episodes"
      selection={selection}
      monitor={monitor}
      title={`List: ${EPISODE_FILTERS[selection.show]}`}
    >
      {children}
    </ViewLink>
  );
}
