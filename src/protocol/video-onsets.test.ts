import { expect, test } from "vitest";
import { onsetsOf } from "../metrics/lead";
import { DEFAULT_SETTINGS } from "../metrics/settings";
import { settingsFromText, settingsToText } from "../metrics/settings-text";
import { agreementOf } from "../onsets/agreement";
import { editsTable } from "../onsets/edits-table";
import { csv, load } from "../run/testing/load-files";
import { lockProtocol } from "./lock";
import { settingsOf } from "./settings-of";
import { startRun } from "./start";
import { protocolStatus } from "./status";

const LOG = { "e.csv": csv("episode,success,length,onset | a,1,5, | b,0,9, | c,0,9, | d,0,9,4") };
const SETTLED = { unit: "frames-per-time", ratio: 1, offset: 10 };
const mark = (episode, onset, alignment = "1 frames-per-time from 10") => ({
  task: "all",
  episode,
  stream: "all",
  split: "test",
  review: "video",
  onset,
  alignment,
});
const BOTH = [mark("b", 3), mark("c", null)];

async function standing(plan, marks, later = {}) {
  const protocol = lockProtocol({ format: 1, ...plan }, null, new Date(0));
  const manifest = { ...startRun({ format: 1 }, protocol, new Date(1e6)), ...later };
  const run = await load({ ...LOG, "protocol.json": protocol, "onset-edits.csv": editsTable(marks) }, manifest);
  const { status, leadReason } = protocolStatus(run, settingsOf(run));
  return [status, leadReason];
}

test.each([
  ["planned, with the alignment left to the videos", { videoOnsets: true }, BOTH, {}, "registered", null],
  [
    "planned with the alignment",
    { videoOnsets: true, videoAlignment: SETTLED },
    BOTH,
    { videos: "{episode}.mp4" },
    "registered",
    null,
  ],
  ["not planned", {}, BOTH, { videoAlignment: SETTLED }, "registered", "no protocol planned onsets from video"],
  [
    "aligned afterwards",
    { videoOnsets: true },
    BOTH,
    { videoAlignment: SETTLED },
    "registered",
    "the videos' alignment was set after the lock",
  ],
  [
    "for some failures only",
    { videoOnsets: true },
    BOTH.slice(0, 1),
    {},
    "registered",
    "not every failure has been marked yet",
  ],
  ["over a measured onset", { videoOnsets: true }, [...BOTH, mark("d", 6)], {}, "registered", "onsets were edited"],
  [
    "aligned otherwise than locked",
    { videoOnsets: true, videoAlignment: SETTLED },
    [],
    { videoAlignment: { ...SETTLED, offset: 0 } },
    "mismatch",
    null,
  ],
])("marks from video, %s", async (_, plan, marks, later, status, reason) => {
  expect(await standing(plan, marks, later)).toEqual([status, reason]);
});

test("marks have their own origin, survive a link, and lapse under another alignment", async () => {
  const settings = settingsFromText(settingsToText({ ...DEFAULT_SETTINGS, onsetEdits: BOTH }), DEFAULT_SETTINGS);
  const same = onsetsOf(await load(LOG, { videoAlignment: SETTLED }), settings);
  expect([[...same.time], same.origin, same.edited]).toEqual([[NaN, 3, NaN, 4], [null, "video", "video", "stated"], 0]);
  const other = onsetsOf(await load(LOG, { videoAlignment: { ...SETTLED, offset: 0 } }), settings);
  expect([other.time[1], other.notices.map(({ code }) => code)]).toEqual([NaN, ["onset-marks-misaligned"]]);
});

test("two people's files are a question, and their agreement is that of a worked example", async () => {
  const [ann, bo] = [
    [mark("b", 3), mark("c", 8), mark("d", null)],
    [mark("b", 4), mark("c", 5), mark("d", 2)],
  ];
  const files = { ...LOG, "onset-edits-ann.csv": editsTable(ann), "onset-edits-bo.csv": editsTable(bo) };
  await expect(load(files)).rejects.toThrow("are each a onset-edits.csv");
  const run = await load(files, { ignore: ["onset-edits-bo.csv"] });
  expect([run.onsetEdits, run.otherEdits.map(({ path }) => path)]).toEqual([ann, ["onset-edits-bo.csv"]]);
  const { counts, gaps, furthest } = agreementOf(run.episodes, [1, 2, 3], ann, bo);
  expect(counts).toEqual({ both: 2, neither: 0, onlyOurs: 0, onlyTheirs: 1 });
  expect(gaps).toEqual({ median: 2, ninetieth: 3, bias: -1, equal: 0 });
  expect(furthest.map(({ key }) => key.episode)).toEqual(["d", "c", "b"]);
});
