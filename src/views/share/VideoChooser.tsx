import { useState } from "react";
import type { VideoChoice } from "../../export/videos";
import { type EpisodeKey, keyOf, keyText } from "../../run/episodes";
import { describeVideoSize } from "../../run/videos";
import { useStore } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { CheckField, SelectField } from "../shared/Fields";

export type Chosen = VideoChoice["episodes"] | null;

interface Props {
  noun: "run" | "study";
  home: string | null;
  blind: boolean;
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

/** More than this are chosen in Episodes, one at a time. */
const MOST_LISTED = 5000;

function EpisodePicker({ keys, onChange }: { keys: EpisodeKey[] } & Pick<Props, "onChange">) {
  const table = useQuery("episodeTable").data;
  // The episode that was open heads the list, and stays there.
  const [first] = useState(keys);
  if (!table) return null;
  const listed = Array.from(table.logOrder.keys())
    .sort((a, b) => table.task[a] - table.task[b] || table.logOrder[a] - table.logOrder[b])
    .slice(0, MOST_LISTED)
    .map((e) => ({ key: keyOf(table, e), outcome: table.failed[e] ? "failure" : "success" }));
  const offered = new Map(
    [...first.map((key) => ({ key, outcome: "" })), ...listed].map((one) => [keyText(one.key), one]),
  );
  const toggle = (key: EpisodeKey, on: boolean): void =>
    onChange(on ? [...keys, key] : keys.filter((other) => keyText(other) !== keyText(key)));
  const chosen = new Set(keys.map(keyText));
  return (
    <fieldset className="share-episodes" aria-label="Episodes whose videos go along">
      {[...offered].map(([id, { key, outcome }]) => (
        <CheckField
          key={id}
          label={[key.task, key.episode, table.streamNames.length > 1 && key.stream, outcome]
            .filter(Boolean)
            .join(", ")}
          checked={chosen.has(id)}
          onChange={(on) => toggle(key, on)}
        />
      ))}
    </fieldset>
  );
}

function Size({ noun, choice }: Pick<Props, "noun"> & { choice: VideoChoice }) {
  const { data, stale } = useQuery(noun === "run" ? "videoSize" : "studyVideoSize", choice);
  return data && !stale ? `${describeVideoSize(data)}. An HTML file takes a third more.` : "Finding their size…";
}

export function VideoChooser({ noun, home, blind, chosen, onChange }: Props) {
  const shown = useStore((state) => state.selection.episode);
  const options = [
    { value: "none", label: "none" },
    ...(noun === "run" ? [{ value: "some", label: "of chosen episodes" }] : []),
    { value: "failures", label: "of the test failures" },
    { value: "all", label: "all" },
  ];
  const choose = (value: string): void =>
    onChange(value === "failures" || value === "all" ? value : value === "some" ? (shown ? [shown] : []) : null);
  return (
    <>
      <SelectField
        label="Videos"
        value={Array.isArray(chosen) ? "some" : (chosen ?? "none")}
        options={options}
        onChange={choose}
      />
      {Array.isArray(chosen) && <EpisodePicker keys={chosen} onChange={onChange} />}
      {chosen && (
        <p className="muted" aria-live="polite">
          <Size noun={noun} choice={{ episodes: chosen, home }} />
          {blind && " Their tags and sound are left out, but the pictures show your lab."}
        </p>
      )}
    </>
  );
}
