// Runs and studies with a marker in every name, and a search for it in every byte that an export unpacks to.

import { readFileSync } from "node:fs";
import { gunzipSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import * as video from "mediabunny";
import { seeded } from "../../../metrics/testing/runs";
import { digestOf } from "../../../protocol/digest";
import { lockProtocol } from "../../../protocol/lock";

import { log } from "../../../study/testing/studies";

/** Too long to turn up in packed bytes by chance. */
export const MARKER = "adalovelace";
const M = MARKER;
/** A zone gives a lab away as a name does. */
const [LOCKED_AT, OPENED_AT] = ["2031-03-02T09:00:00+05:45", "2031-03-03T09:00:00+05:45"];
const SECRET = new RegExp(`${M}|\\+05:45`, "i");

function attempt(unpack) {
  try {
    return [Buffer.from(unpack())];
  } catch {
    return [];
  }
}

function partsOf(bytes, text) {
  if (text.startsWith("PK")) return Object.entries(unzipSync(bytes));
  if (text.startsWith("\x1f\x8b")) return [["gzip", gunzipSync(bytes)]];
  const packed = text.startsWith("%PDF")
    ? [...text.matchAll(/stream\r?\n(.*?)endstream/gs)].flatMap(([, stream]) =>
        attempt(() => inflateSync(Buffer.from(stream, "latin1"))),
      )
    : (text.startsWith("<") ? (text.match(/[A-Za-z0-9+/]{400,}=*/g) ?? []) : []).map((digits) =>
        Buffer.from(digits, "base64"),
      );
  return packed.map((part, i) => [`part ${i}`, part]);
}

/** [path, text] for the file and all that is packed in it. Zeros are dropped, so that UTF-16 reads as text too. */
export function unpacked(path, content) {
  const bytes = Buffer.from(content);
  const text = bytes.toString("latin1");
  const inner = partsOf(bytes, text).flatMap(([name, part]) => unpacked(`${path} > ${name}`, part));
  return [[path, text.replaceAll("\0", "")], ...inner];
}

/** Each place in these [path, content] pairs that holds the marker, with the text around it. */
export const leaksIn = (files) =>
  [...files]
    .flatMap(([path, content]) => unpacked(path, content))
    .flatMap(([path, text]) => {
      const at = `${path} ${text}`.search(SECRET);
      return at < 0 ? [] : [`${path}: ${`${path} ${text}`.slice(Math.max(0, at - 60), at + 40)}`];
    });

/** A sample's frames, in a container that names its author in each place that it can. */
export async function markedVideo(format = new video.Mp4OutputFormat()) {
  const source = new video.BufferSource(readFileSync("sample-runs/arm/videos/block to tray/00.mp4"));
  const output = new video.Output({ format, target: new video.BufferTarget() });
  const track = await new video.Input({ source, formats: [video.MP4] }).getPrimaryVideoTrack();
  const frames = new video.EncodedVideoPacketSource(await track.getCodec());
  output.addVideoTrack(frames, { name: `${M}'s camera` });
  output.setMetadataTags({ title: M, artist: M, comment: `/home/${M}` });
  await output.start();
  const decoderConfig = await track.getDecoderConfig();
  for await (const packet of new video.EncodedPacketSink(track).packets()) await frames.add(packet, { decoderConfig });
  await output.finalize();
  return new Uint8Array(output.target.buffer);
}

const locked = (draft, beside) => ({ ...lockProtocol(draft, beside, new Date(LOCKED_AT)), lockedAt: LOCKED_AT });
const started = (manifest, protocol) => ({ ...manifest, protocolDigest: digestOf(protocol), openedAt: OPENED_AT });

const about = { name: `${M}'s arm`, source: `https://${M}.example`, licence: `© ${M}`, description: `By ${M}.` };
const planned = { $schema: `https://${M}.example/schema`, format: 1, registration: `https://${M}.example/plan` };

/**
 * A registered run with warnings, claims, edits, exclusions, a saved threshold, sensors and a video. Its tasks are files. `word`
 * is in every name that comes from a cell, a header or run.json.
 */
export async function markedRun(word = M) {
  const [risk, doubt, path] = [`${word}_risk`, `${word}_doubt`, `/home/${M}/probe`];
  const header = [`${word}_id`, `${word}_arm`, `${word}_end`, `${word}_onset`, "task_description", `${word}_light`];
  const stream = (e) => `${word} arm ${e % 2}`;
  const logOf = (task, seed) => {
    const random = seeded(seed);
    const rows = Array.from({ length: 40 }, (_, e) => {
      const failed = e % 5 < 2;
      const facts = [`${M}-${e}`, stream(e), failed ? `${M}_bad.txt` : `${M}_ok.txt`, failed ? 3 : ""];
      const light = (e % 20 === 0) === failed ? `${word} dim` : `${word} lit`;
      return Array.from({ length: failed ? 8 : 5 + (e % 3) }, (_, t) => {
        const scores = [0, 1, 2].map((k) => (random.normal() + (failed ? 0.2 * t * k : 0)).toFixed(4));
        return [...facts, `${M} lifts ${task}`, light, t, ...scores, 1.5].join();
      });
    });
    return [[...header, "time", risk, doubt, path, `${risk}_threshold`].join(), ...rows.flat()].join("\n");
  };
  const tasks = [`${M}_cup`, `${M}_box`];
  const logs = Object.fromEntries(tasks.map((task, t) => [`${M}_logs/${task}.csv`, logOf(t, t + 1)]));
  const sensors = [`task,${word}_id,${word}_arm,time,${M}_width`, `${tasks[0]},${M}-0,${stream(0)},0,0.08`].join("\n");
  const manifest = {
    format: 1,
    $schema: planned.$schema,
    ...about,
    origin: "simulated",
    timeUnit: `${word} ticks`,
    files: [...Object.keys(logs), `${M}_joints.csv`, "onset-edits.csv", "exclusions.csv"],
    derive: [{ from: "$path", pattern: `${M}_logs/{task}` }],
    columns: { episode: header[0], stream: header[1], success: header[2], onset: header[3] },
    values: { success: { [`${M}_ok.txt`]: true, [`${M}_bad.txt`]: false } },
    asIs: [`along ${word}_light`],
    sensors: [{ file: `${M}_joints.csv`, columns: { gripper_width: `${M}_width` } }],
    videos: [{ path: `${M}_videos/{task}/{episode}.mp4`, camera: `${M} wrist` }],
    monitors: [{ name: risk }, { name: `${word} sum`, column: doubt, transform: "cumsum" }, { name: path }],
    claims: [{ monitor: "timer", metric: "auc", task: tasks[0], value: "0.500" }],
  };
  const steps = { times: [0], values: [2] };
  const saved = {
    $schema: planned.$schema,
    format: 1,
    monitor: { name: path },
    alpha: 0.3,
    successes: 9,
    tasks: Object.fromEntries([...tasks, `${M}_gone`].map((task) => [task, steps])),
  };
  const draft = {
    ...planned,
    alpha: 0.3,
    holdOut: { share: 0.5, seed: 1 },
    savedThresholds: [saved],
    tasks,
    streams: [stream(0), stream(1)],
    primary: { monitor: `${word} sum`, against: risk },
  };
  const protocol = locked(draft, manifest);
  const edits = [
    "task,episode,stream,split,review,onset,alignment",
    `${tasks[0]},${M}-0,${stream(0)},test,edited,2,`,
    `${M}_gone,${M}-99,${M}_arm,test,video,2,${M}`,
  ];
  const exclusions = [
    "task,episode,stream,reason,lost",
    `${tasks[1]},${M}-3,${stream(3)},${M} bumped the table,no`,
    `${tasks[1]},${M}-lost,${stream(0)},${M} pulled the plug,yes`,
  ];
  return {
    ...logs,
    "exclusions.csv": exclusions.join("\n"),
    [`${M}_joints.csv`]: sensors,
    [`${M}_videos/${tasks[0]}/${M}-0.mp4`]: await markedVideo(),
    "onset-edits.csv": edits.join("\n"),
    "protocol.json": protocol,
    "run.json": started(manifest, protocol),
  };
}

/** A registered study whose benchmarks and one method are folders, and whose monitors' names hold candidates. */
export function markedStudy(word = M) {
  const [benchmarks, method] = [[`${M}_kitchen`, `${M}_shed`], `${M}_ours`];
  const [early, late] = [`${word}100`, `${word}200`];
  const options = { task: word, more: { [`${word}_scene`]: (e) => `${word} ${e % 4 < 2 ? "seen" : "new"}` } };
  const logs = benchmarks.flatMap((benchmark, b) => [
    ...[0, 1].map((seed) => [
      `${benchmark}/${method}/seed${seed}.csv`,
      log(b + 1, seed, { [`${M}_at_${early}`]: 0.5, [`${M}_at_${late}`]: 1.5 }, options),
    ]),
    [`${benchmark}/${M}_baselines.csv`, log(b + 1, 9, { [`${word}_entropy`]: 0.3 }, options)],
  ]);
  const manifest = {
    format: 1,
    ...about,
    runs: ["{benchmark}/{method}/seed{repeat}.csv", `{benchmark}/${M}_baselines.csv`],
    monitors: `${M}_at_{candidate}`,
    by: `${word}_scene`,
    claims: [{ method: "timer", benchmark: benchmarks[0], slice: `${word} seen`, metric: "auc", value: "0.500" }],
  };
  const methods = [{ name: method, repeats: [0, 1], candidates: [early, late] }, { name: `${word}_entropy` }];
  const study = { benchmarks, methods, primary: { method, against: `${word}_entropy` } };
  const protocol = locked({ ...planned, study }, null);
  return {
    ...Object.fromEntries(logs),
    "exclusions.csv": `task,episode,reason\n${M}_gone,${M}-0,${M} forgot`,
    "protocol.json": protocol,
    "study.json": started(manifest, protocol),
  };
}
