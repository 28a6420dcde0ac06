import { useEffect, useRef } from "react";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { ignoreSecondClick } from "../shared/gestures";
import { ReportNotices } from "../shared/ReportNotices";
import { EpisodeCounts } from "./EpisodeCounts";
import { FileTables } from "./FileTables";
import { MappingEditor } from "./MappingEditor";
import { QuestionCard } from "./QuestionCard";
import { StudyData } from "./StudyData";
import "./DataView.css";

export function RefusedQuestion() {
  const { answer } = useWorkspace().runs;
  const refusal = useStore((state) => state.refusal);
  const question = refusal?.refused.question;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (question && element.current?.scrollIntoView({ block: "nearest" })), [question]);
  if (!question || !refusal.files) return null;
  return (
    <div ref={element} onClickCapture={ignoreSecondClick}>
      <QuestionCard question={question} reading={refusal.files.reading} onAnswer={answer} />
    </div>
  );
}

export function RefusedFiles() {
  const { set, runs } = useWorkspace();
  const refusal = useStore((state) => state.refusal);
  if (!refusal?.files) return null;
  return (
    <>
      <MappingEditor
        {...refusal.files}
        edited={refusal.draft}
        onEdit={(draft) => set({ refusal: { ...refusal, draft } })}
        onApply={runs.answer}
      />
      <FileTables reading={refusal.files.reading} />
    </>
  );
}

function RunData() {
  const { set, runs } = useWorkspace();
  const { source, member, reading } = useRun();
  const draft = useStore((state) => state.draft);
  const notices = useQuery("overview").data?.notices ?? [];
  return (
    <div className="stack">
      <ReportNotices notices={notices} />
      <MappingEditor
        source={source}
        member={member}
        reading={reading}
        edited={draft}
        onEdit={(draft) => set({ draft })}
        onApply={runs.remap}
      />
      <FileTables reading={reading} />
      <EpisodeCounts />
    </div>
  );
}

/** Always shows what is open. Refused files are shown with their refusal. */
export default function DataAndMapping() {
  return useStore((state) => state.run !== null) ? <RunData /> : <StudyData />;
}
