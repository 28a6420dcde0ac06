import { kindOf, nameOf } from "../../formats/file-kinds";
import { Refusal } from "../../formats/refusal";
import { isVideo } from "../../formats/video-files";

const PYTHON = `Load them there and pass them to timertrap.report, or export them with these lines, using your own field names:

import json, pickle
episodes = pickle.load(open("rollouts.pkl", "rb"))  # or numpy.load("rollouts.npz", allow_pickle=True)["episodes"]
with open("run.jsonl", "w") as out:
    for i, e in enumerate(episodes):
        row = {"task": str(e["task"]), "episode": i, "success": bool(e["success"]), "score": [float(s) for s in e["scores"]]}
        print(json.dumps(row), file=out)`;

export const isHidden = (path: string): boolean => /(?:^|\/)(?:\.[^/]|__MACOSX\/|~\$)/.test(path);

const NO_TEXT =
  /\.(?:png|jpe?g|webp|svg|pdf|html?|md|py|ipynb|sh|ya?ml|toml|xlsx?|docx?|tar|tgz|7z|safetensors|ckpt|pth|onnx|bin|bag|mcap|db3?|wandb|wav)$/i;

/** A file of no known ending may still be a table, as pour.txt or log.csv.bak is. */
export const mayBeText = (path: string): boolean =>
  !kindOf(path) && !isHidden(path) && !NO_TEXT.test(path) && !isVideo(path) && !/readme|licen[cs]e/i.test(nameOf(path));

/** Why a file is no log, by its name alone. */
export function whyNoData(path: string): string | null {
  const kind = kindOf(path);
  if (isHidden(path)) return "a hidden or system file";
  if (kind === "pickle") return "a Python object, which only Python can read";
  if (!kind) return isVideo(path) ? "a video of no episode" : "not a table";
  if (nameOf(path).toLowerCase() === "config.json") return "a configuration";
  const leRobot = /(?:^|\/)meta\/(?:(?:info|stats|episodes_stats)\.jsonl?$|episodes\/chunk-)/;
  return leRobot.test(path) ? "a data set's statistics" : null;
}

export function refuseNoData(paths: string[]): never {
  const code = "no-test-episode";
  const pickle = paths.find((path) => kindOf(path) === "pickle");
  if (pickle) {
    throw new Refusal({
      file: pickle,
      message: "Pickles and arrays can only be read by Python.",
      remedy: PYTHON,
      code,
    });
  }
  throw new Refusal({
    file: paths.find((path) => !isHidden(path)),
    message: "There is no log here.",
    remedy:
      "Give CSV, TSV, JSON, JSON Lines, Parquet or Arrow files, plain, gzipped or zipped; save a workbook as CSV.",
    code,
  });
}
