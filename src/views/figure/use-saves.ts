import { useContext } from "react";
import type { Chart } from "../../charts/chart";
import { type PaperFigure, simulatedFigure } from "../../figures/figure";
import { type FigureRequest, isOfStudy } from "../../figures/request";
import { useWorkspace } from "../../state/context";
import { SettingsOverride, useAsked } from "../../state/use-query";
import type { QueryArgument } from "../../worker/query-settings";
import { chartRenaming } from "../share/chart-renaming";

/**
 * What a chart's files are made from. A chart of a run is described anew by the worker, with all that its caption must
 * say. A chart of a simulation states its `basis`, in a sentence or two.
 */
export type Saves = FigureRequest | { basis: string };

/** Gives the chart as it goes into a paper: one figure, or one for each sheet. */
export function useDescribe(saves: Saves, chart: Chart | undefined): () => Promise<PaperFigure[]> {
  const workspace = useWorkspace();
  const override = useContext(SettingsOverride);
  const query = "basis" in saves || !isOfStudy(saves) ? "figures" : "studyFigures";
  const asked = useAsked(query);
  return async () => {
    if ("basis" in saves) return [simulatedFigure(chart as Chart, saves.basis)];
    const { state } = workspace;
    const blind = await chartRenaming(state);
    const settings = { ...state.settings, ...override };
    const figures = await asked?.ask(query, settings, { blind, request: saves } as QueryArgument<typeof query>);
    // Only the page can read a video's frames. They show the lab, so an anonymous figure has none.
    const strip = blind ? undefined : chart?.strip;
    return (figures ?? []).map((figure) => (strip ? { ...figure, chart: { ...figure.chart, strip } } : figure));
  };
}
