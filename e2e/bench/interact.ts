import { setTimeout as pause } from "node:timers/promises";
import { settled } from "../support/page";
import { quantile } from "./measure";

const FRAMES = 150;

/** Moves a slider or scrolls a list once per frame. Gives the 95th percentile of frames, and the share that changed the view. */
export async function frames(control) {
  await control.scrollIntoViewIfNeeded();
  await pause(500);
  const { gaps, changes } = await control.evaluate(async (element, count) => {
    const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
    const frame = () => new Promise(requestAnimationFrame);
    let [changed, changes] = [false, 0];
    const observer = new MutationObserver(() => {
      changed = true;
    });
    observer.observe(document.querySelector(".view"), { subtree: true, characterData: true, childList: true });
    const gaps = [];
    for (let i = 0, last = await frame(); i < count; i++) {
      const share = 0.1 + (0.8 * i) / count;
      if (element instanceof HTMLInputElement) {
        setValue.call(element, Math.round(share * element.max));
        element.dispatchEvent(new Event("input", { bubbles: true }));
      } else element.scrollTop += 400;
      await new Promise((resolve) => setTimeout(resolve));
      changed = false;
      const now = await frame();
      gaps.push(now - last);
      last = now;
      changes += Number(changed);
    }
    observer.disconnect();
    return { gaps, changes };
  }, FRAMES);
  return { frame: quantile(gaps, 0.95), live: changes / FRAMES };
}

/** From the event to the frame after the last answer that it brought on. */
export async function response(page, act) {
  await settled(page);
  await pause(300);
  await page.evaluate(() => {
    const marks = { from: 0, to: 0 };
    const start = () => {
      marks.from ||= performance.now();
    };
    for (const type of ["click", "input"]) addEventListener(type, start, { capture: true, once: true });
    const observer = new MutationObserver(() =>
      requestAnimationFrame(() =>
        setTimeout(() => {
          marks.to = performance.now();
        }),
      ),
    );
    observer.observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    globalThis.finish = () => {
      observer.disconnect();
      return Math.max(0, marks.to - marks.from);
    };
  });
  await act();
  await settled(page);
  return page.evaluate(() => globalThis.finish());
}

export const tabLink = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true });
