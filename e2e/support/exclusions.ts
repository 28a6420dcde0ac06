import { field, goTo } from "./page";

/** Fills in the form that declares an exclusion, and leaves it unsent. */
export async function fillExclusion(page, task, id, reason) {
  await goTo(page, "Protocol");
  await page.getByText("Declare an exclusion").click();
  await field(page, "Its task").selectOption(task);
  await field(page, "Its id").fill(id);
  await field(page, "Reason").fill(reason);
}
