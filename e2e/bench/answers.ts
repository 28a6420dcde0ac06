import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith, longCsv } from "./logs";
import { alternate, HEADLINE, timePage, whenPainted, withStartPage } from "./measure";
import { against, ms, startTable, times } from "./print";

/** From the click on the likeliest answer to the painted headline figures. */
const timeAnswer = (folder) =>
  withStartPage(async (page) => {
    await page.locator("input[type=file]").first().setInputFiles(join(folder, "log.csv"));
    const likeliest = page.getByRole("region", { name: "Question" }).getByRole("button").first();
    await likeliest.waitFor();
    await page.evaluate(`globalThis.whenPainted = ${whenPainted}`);
    return likeliest.evaluate(async (button, headline) => {
      // The question's own alert is no failure.
      document.querySelector('[role="alert"]').removeAttribute("role");
      const from = performance.now();
      button.click();
      return (await whenPainted(headline)) - from;
    }, HEADLINE);
  });

export async function answers() {
  const row = startTable("Answers, on a million rows", "Question", "Answering it", "To a whole load", "Target");
  const plain = longCsv({ rows: 1_000_000 });
  const text = readFileSync(join(plain, "log.csv"), "utf8");
  const restarted = (_, task, episode) => `${task},${episode % 2000},`;
  const logs = {
    "Which column is the time?": text.replace("step", "tick"),
    "Which column is the outcome?": text.replace("success", "won"),
    "What tells repeated ids apart?": text.replace(/^(task_\d+),(\d+),/gm, restarted),
  };
  for (const [question, log] of Object.entries(logs)) {
    const folder = folderWith({ "log.csv": log });
    const [answer, load] = await alternate(
      () => timeAnswer(folder),
      () => timePage(plain),
    );
    row(question, ms(answer), times(answer / load), against("300 ms", answer < 300));
  }
}
