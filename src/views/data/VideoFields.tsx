import { formatCount } from "../../formats/counts";
import type { VideoReading } from "../../run/videos";
import { CheckField, TextField } from "../shared/Fields";
import { Table } from "../shared/Table";
import { AlignmentFields, FRAME_PER_SAMPLE } from "../video/AlignmentFields";
import { type DraftProps, withKeys } from "./draft";

function Found({ videos: { foundBy, cameras, counts, examples } }: { videos: VideoReading }) {
  if (counts.named === 0) return <p>No video could be matched to an episode.</p>;
  return (
    <>
      <p>
        Found by {foundBy}: {formatCount(counts.present)} of {formatCount(counts.episodes)} episodes have a video here
        {cameras.length > 1 && `, from the cameras ${cameras.join(", ")}`}.
      </p>
      <Table
        label="Videos of some episodes"
        rows={examples}
        rowKey={(_, index) => index}
        columns={[
          { header: "Episode", cell: ({ episode }) => episode },
          { header: "Video", cell: ({ path }) => <code>{path}</code> },
          { header: "Here", cell: ({ present }) => (present ? "yes" : "no") },
        ]}
      />
    </>
  );
}

export function VideoFields({ draft, reading: { videos }, onChange }: DraftProps) {
  const { videos: template = "", videoAlignment } = draft;
  const align = (next: typeof videoAlignment): void => onChange(withKeys(draft, { videoAlignment: next }));
  return (
    <>
      {typeof template === "string" ? (
        <TextField
          label="Template of a video's path"
          placeholder="videos/{task}/{episode}_{camera}.mp4"
          value={template}
          onChange={(text) => onChange(withKeys(draft, { videos: text || undefined }))}
        />
      ) : (
        <p className="muted">run.json lists the cameras under "videos".</p>
      )}
      <p className="muted">
        Any column may stand in braces, and <code>{"{episode:04d}"}</code> pads a number. With no template, videos are
        found by a column of paths, by LeRobot's layout or by their names.
      </p>
      <div className="stack" aria-live="polite">
        {videos && !videos.guessed && <Found videos={videos} />}
        {videos?.problems.map((text) => (
          <p key={text} className="notice warning">
            {text}
          </p>
        ))}
      </div>
      <CheckField
        label="State which frame belongs to which time, rather than find it from the videos' lengths"
        checked={videoAlignment !== undefined}
        onChange={(on) => align(on ? FRAME_PER_SAMPLE : undefined)}
      />
      {videoAlignment && <AlignmentFields value={videoAlignment} onChange={align} />}
    </>
  );
}
