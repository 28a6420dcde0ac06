import { existsSync } from "node:fs";
import { enter, field, goTo, settingsButton, slider, TABS } from "../support/page";
import { frames, response, tabLink } from "./interact";
import { longCsv, sensorLogs } from "./logs";
import { alternate, open, timeCommand, timePage, withStartPage } from "./measure";
import { against, ms, startTable, times } from "./print";

const SLIDERS = [
  ["Results", "Target false-alarm rate"],
  ["Results", "Threshold"],
  ["Alarms", "Target false-alarm rate"],
  ["Alarms", "Threshold"],
  ["Timer trap", "Timer threshold"],
  ["Timer trap", "Cutoff"],
];
const VERIFIER = "../shared/real-runs/math-verifier";

export async function sliders() {
  const row = startTable(
    "Frames, on 40 tasks and a million rows",
    "Moving",
    "95th percentile",
    "Moves that got their own figures",
    "Target",
  );
  const report = (label, { frame, live }) =>
    row(label, ms(frame), live === undefined ? "" : `${Math.round(live * 100)}%`, against("25 ms", frame <= 25));
  await withStartPage(async (page) => {
    await open(page, longCsv({ rows: 1e6, onsets: true }));
    for (const [tab, name] of SLIDERS) {
      await goTo(page, tab);
      report(`${tab}: ${name}`, await frames(slider(page, name).first()));
    }
  });
  await withStartPage(async (page) => {
    await open(page, longCsv({ rows: 1e6, length: 5 }));
    await goTo(page, "Episodes");
    report("Episodes: the list of 200,000", { frame: (await frames(page.getByRole("listbox"))).frame });
  });
}

export async function views() {
  const row = startTable(
    "Changes, on a million rows",
    "Change, made for the first time",
    "What is in the window",
    "The whole view",
    "Target",
  );
  const timed = async (page, label, act, limit = 250) => {
    const { screen, whole } = await response(page, act);
    row(label, ms(screen), ms(whole), against(ms(limit), whole < limit));
  };
  const choose = (page, name, option) => () => field(page, name).selectOption(option);
  await withStartPage(async (page) => {
    await open(page, longCsv({ rows: 1e6, onsets: true }));
    for (const tab of [...TABS.slice(1), TABS[0]]) await timed(page, `View: ${tab}`, () => tabLink(page, tab).click());
    await timed(page, "Monitor", choose(page, "Monitor", "monitor_2"));
    await settingsButton(page).click();
    for (const name of ["whole", "shortest-episode", "matched-pairs"])
      await timed(page, `Window: ${name}`, choose(page, "Window", name));
    await timed(page, "Rule: band", choose(page, "Rule", "band"));
  });
  const long = existsSync(VERIFIER) ? VERIFIER : longCsv({ rows: 50_000, length: 10, tasks: 7, monitors: 1 });
  await withStartPage(async (page) => {
    await open(page, long);
    await settingsButton(page).click();
    await timed(
      page,
      "Window: matched-pairs, on 5,000 episodes in 7 tasks",
      choose(page, "Window", "matched-pairs"),
      2000,
    );
  });
}

export async function onsets() {
  const row = startTable(
    "Onsets, on 500 episodes of 30 s at 100 Hz",
    "Work",
    "Sensors",
    "Scores of that size",
    "Target",
  );
  const { sensors, scores } = sensorLogs();
  for (const [label, time] of [
    ["Page", timePage],
    ["Command", (folder) => timeCommand("report", folder)],
  ]) {
    const [withSensors, withScores] = await alternate(
      () => time(sensors),
      () => time(scores),
    );
    row(
      label,
      `${ms(withSensors)}, ${times(withSensors / withScores)}`,
      ms(withScores),
      against("at most 1.5×", withSensors <= 1.5 * withScores),
    );
  }
  await withStartPage(async (page) => {
    await open(page, sensors);
    await goTo(page, "Episodes");
    await page.getByText("Onset limits").click();
    let millimetres = 20;
    const [time] = await alternate(
      async () => (await response(page, () => enter(page, "Slip distance (m)", `0.0${++millimetres}`))).whole,
    );
    row("Changing a limit", ms(time), "", against("200 ms", time < 200));
  });
}
