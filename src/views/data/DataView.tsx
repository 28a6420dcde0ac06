import { remap } from "../../state/open";
import { useStore } from "../../state/store";
import { useQuery } from "../../state/use-query";
import { ReportNotices } from "../shared/ReportNotices";
import { EpisodeCounts } from "./EpisodeCounts";
import { FileTables } from "./FileTables";
import { MappingEditor } from "./MappingEditor";
import { QuestionCard } from "./QuestionCard";
import "./DataView.css";

function RunNotices() {
  const { data } = useQuery("summary");
  return data && <ReportNotices notices={data.notices} />;
}

/** Of the refused files if there are any, and otherwise of the open run. */
export default function DataAndMapping() {
  const run = useStore((state) => state.run);
  const refusal = useStore((state) => state.refusal);
  const reading = refusal?.reading ?? run?.reading;
  if (!reading) return null;
  const isOpen = reading === run?.reading;
  // A draft and a chosen file belong to one reading.
  const key = JSON.stringify([
    isOpen && run.id,
    reading.manifest,
    reading.tables.map(({ files }) => [files[0].path, files.length]),
  ]);
  return (
    <div key={key} className="stack">
      {!isOpen && refusal?.question && <QuestionCard question={refusal.question} reading={reading} onAnswer={remap} />}
      {isOpen && <RunNotices />}
      <MappingEditor reading={reading} remapped={isOpen && run.remapped} />
      <FileTables reading={reading} />
      {isOpen && <EpisodeCounts />}
    </div>
  );
}
