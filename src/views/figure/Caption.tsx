import { useEffect, useEffectEvent, useState } from "react";
import type { PaperFigure } from "../../figures/figure";
import { latexFigure } from "../../figures/latex";
import { useStore, useWorkspace } from "../../state/context";
import { CopyButton } from "../shared/CopyButton";
import { useInches } from "./WidthField";

/** Long enough that a drag does not describe the chart anew at every frame. */
const PAUSE_MS = 150;

interface Props {
  describe(): Promise<PaperFigure[]>;
  /** Changes with what `describe` is asked for. */
  of: string;
}

/** The caption that goes with the saved figure. None is shown while it is out of date. */
export function Caption({ describe, of }: Props) {
  const { attempt } = useWorkspace();
  const { inches } = useInches();
  const run = useStore((state) => state.run ?? state.study);
  const asked = JSON.stringify([of, useStore((state) => state.settings), useStore((state) => state.blind)]);
  const [answer, setAnswer] = useState<{ run: unknown; asked: string; sheets: PaperFigure[] }>();
  const ask = useEffectEvent(describe);
  useEffect(() => {
    let isCurrent = true;
    const keep = (sheets: PaperFigure[]): unknown => isCurrent && setAnswer({ run, asked, sheets });
    const pause = setTimeout(() => attempt(async () => void keep(await ask())), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(pause);
    };
  }, [run, asked, attempt]);
  if (answer?.run !== run || answer.asked !== asked) return <p className="quoted muted">Writing the caption…</p>;
  const { sheets } = answer;
  return (
    <>
      <p className="quoted" data-testid="caption">
        {sheets[0]?.caption}
        {sheets.length > 1 && ` (The first of ${sheets.length} sheets. The buttons copy the captions of all.)`}
      </p>
      <div className="row">
        <CopyButton text={sheets.map(({ caption }) => caption).join("\n\n")}>Copy caption</CopyButton>
        <CopyButton text={sheets.map((sheet) => latexFigure(sheet, inches)).join("\n")}>Copy as LaTeX</CopyButton>
      </div>
    </>
  );
}
