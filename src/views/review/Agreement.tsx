import { useState } from "react";
import { counted, formatCount } from "../../formats/counts";
import type { Agreement as Figures } from "../../onsets/agreement";
import { timeText } from "../../onsets/onsets";
import { formatTime } from "../../report/format";
import { keyText } from "../../run/episodes";
import { useRun, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import type { ReviewFile } from "../../worker/queries";
import { FilePicker } from "../shared/FilePicker";
import { Table } from "../shared/Table";
import { TaskName } from "../shared/TaskName";

const textOf = (onset: number | null): string => (onset === null ? "none" : timeText(onset));

function Findings({ agreement: { counts, gaps, furthest } }: { agreement: Figures }) {
  const { select } = useWorkspace();
  const { timeUnit = null } = useRun();
  const { both, neither, onlyOurs, onlyTheirs } = counts;
  const shared = both + neither + onlyOurs + onlyTheirs;
  if (shared === 0) return <p>No failure has been reviewed in both yet.</p>;
  const span = (time: number): string => formatTime(time, timeUnit);
  return (
    <>
      <p>
        Of {counted(shared, "failure")} that both reviewed, both saw an onset in {formatCount(both)}, neither in{" "}
        {formatCount(neither)}, only you in {formatCount(onlyOurs)} and only they in {formatCount(onlyTheirs)}.{" "}
        {gaps &&
          `Where both did, ${formatCount(gaps.equal)} are equal, the median distance is ${span(gaps.median)}, and nine in ten lie within ${span(gaps.ninetieth)}. `}
        {gaps &&
          gaps.bias !== 0 &&
          `On average theirs are ${span(Math.abs(gaps.bias))} ${gaps.bias > 0 ? "later" : "earlier"}.`}
      </p>
      {furthest.length > 0 && (
        <Table
          label="Where the two reviews differ most"
          rows={furthest}
          rowKey={({ key }) => keyText(key)}
          columns={[
            { header: "Task", cell: ({ key }) => <TaskName name={key.task} /> },
            {
              header: "Episode",
              cell: ({ key }) => (
                <button type="button" className="plain link" onClick={() => select({ episode: key })}>
                  <bdi>{key.episode}</bdi>
                </button>
              ),
            },
            { header: "Yours", numeric: true, cell: ({ ours }) => textOf(ours) },
            { header: "Theirs", numeric: true, cell: ({ theirs }) => textOf(theirs) },
          ]}
        />
      )}
    </>
  );
}

function Against({ file }: { file: ReviewFile }) {
  const { data } = useQuery("onsetAgreement", file);
  return (
    <>
      <h3>
        Against <bdi>{file.path}</bdi>
      </h3>
      {typeof data === "string" ? <p role="alert">{data}</p> : data && <Findings agreement={data} />}
    </>
  );
}

/** A review is a row for each failure, so a larger file is something else. */
const MOST_BYTES = 2 ** 24;

/** Another person's onsets beside those in force. Theirs change no figure, and show only for failures that both did. */
export function Agreement() {
  const [picked, setPicked] = useState<ReviewFile | null>(null);
  const beside = useQuery("otherReviews").data ?? [];
  return (
    <section className="review-agreement card stack" aria-label="Agreement">
      {(picked ? [picked] : beside).map((file) => (
        <Against key={file.path} file={file} />
      ))}
      <div className="row">
        <FilePicker
          multiple={false}
          onPick={async ([{ path, blob }]) => setPicked({ path, text: await blob.slice(0, MOST_BYTES).text() })}
        >
          Compare with another person's file
        </FilePicker>
      </div>
    </section>
  );
}
