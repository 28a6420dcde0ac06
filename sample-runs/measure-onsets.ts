import { measureAccuracy } from "./simulator/arm/accuracy";
import { type Sensing, USUAL_SENSING } from "./simulator/arm/sensing";

/** The rules were developed on lower seeds. Keep these for measuring, and move on if they ever guide a change. */
const FIRST_SEED = Number(process.argv[2] ?? 3_000_000);
const EPISODES = 1000;

const CONDITIONS: [string, Partial<Sensing>][] = [
  ["Usual", {}],
  ["No noise, dropout or strays", { tagNoise: 0, widthNoise: 0, dropout: 0, strays: 0 }],
  ["Tag noise 4 mm", { tagNoise: 0.004 }],
  ["Tag noise 6 mm", { tagNoise: 0.006 }],
  ["Tag noise 10 mm", { tagNoise: 0.01 }],
  ["Dropout 30%", { dropout: 0.3 }],
  ["Dropout 50%", { dropout: 0.5 }],
  ["Stray poses 10%", { strays: 0.1 }],
  ["Width noise 1 mm", { widthNoise: 0.001 }],
  ["Width noise 2 mm", { widthNoise: 0.002 }],
  ["Tags 15 Hz, joints 25 Hz", { tagRate: 15, jointRate: 25 }],
  ["Tags 10 Hz, joints 10 Hz", { tagRate: 10, jointRate: 10 }],
  ["Tags 60 Hz, joints 200 Hz", { tagRate: 60, jointRate: 200 }],
];

console.log("| Sensors | Right kind, within 0.2 s | Over 0.2 s late | Stalls marked | Recoveries marked |");
console.log("|---|---|---|---|---|");
for (const [name, change] of CONDITIONS) {
  const tally = measureAccuracy(FIRST_SEED, EPISODES, { ...USUAL_SENSING, ...change });
  const cells = [
    name,
    `${((100 * tally.right) / tally.onsets).toFixed(1)}% of ${tally.onsets}`,
    tally.late,
    `${tally.markedStalls} of ${tally.stalls}`,
    `${tally.markedRecoveries} of ${tally.recoveries}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
