import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Episodes } from "../run/episodes";
import type { SensorLog } from "../run/sensor-log";

/** Equal for two loads of the same rollouts, whatever their files are called and whichever monitors scored them. */
export function fingerprintOf(episodes: Episodes, sensors: SensorLog | null): string {
  const { taskNames, streamNames, id, task, stream, split, failed, end, statedOnset } = episodes;
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify([taskNames, streamNames, id])));
  // A reading from the middle of each episode tells apart runs in which all episodes end alike.
  const middles = [sensors?.channels.gripper_width, sensors?.channels.object_x].map((series) =>
    end.map((_, e) =>
      series && series.stop[e] > series.start[e] ? series.value[(series.start[e] + series.stop[e]) >> 1] : 0,
    ),
  );
  for (const column of [task, stream, split, failed, end, statedOnset, ...middles]) {
    // NaN has many bit patterns.
    const numbers = Float64Array.from(column, (value) => (Number.isNaN(value) ? -1 : value));
    hash.update(new Uint8Array(numbers.buffer));
  }
  return bytesToHex(hash.digest()).slice(0, 24);
}
