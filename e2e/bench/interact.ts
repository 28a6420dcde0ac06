import { setTimeout as pause } from "node:timers/promises";
import { settled } from "../support/page";
import { quantile } from "./measure";

const FRAMES = 150;

/** Moves a slider or scrolls a list once per frame. Gives the 95th percentile of frames, and the share of moves that got new figures. */
export async function frames(control) {
  await control.scrollIntoViewIfNeeded();
  await pause(500);
  const { gaps, live } = await control.evaluate(async (element, count) => {
    const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
    const frame = () => new Promise(requestAnimationFrame);
    let [changed, changes, moves] = [false, 0, 0];
    const observer = new MutationObserver((records) => {
      changed ||= records.some(({ target }) => !target.parentElement?.closest(".slider"));
    });
    observer.observe(document.querySelector(".view"), { subtree: true, characterData: true, childList: true });
    const gaps = [];
    for (let i = 0, last = await frame(); i < count; i++) {
      const share = 0.1 + (0.8 * i) / count;
      if (element instanceof HTMLInputElement) {
        const stop = `${Math.round(share * element.max)}`;
        moves += Number(stop !== element.value);
        setValue.call(element, stop);
        element.dispatchEvent(new Event("input", { bubbles: true }));
      } else element.scrollTop += 400;
      const now = await frame();
      gaps.push(now - last);
      last = now;
      changes += Number(changed);
      changed = false;
    }
    observer.disconnect();
    return { gaps, live: Math.min(1, changes / moves) };
  }, FRAMES);
  return { frame: quantile(gaps, 0.95), live };
}

/** From the event until nothing in the window is still being computed, and until nothing in the whole view is. */
export async function response(page, act) {
  await settled(page);
  await pause(300);
  await page.evaluate(() => {
    const marks = { from: 0, screen: 0, to: 0 };
    const isPending = () =>
      [...document.querySelectorAll(".pending")].some((box) => box.getBoundingClientRect().top < innerHeight);
    const heading = document.querySelector("h1");
    const look = () => {
      if (document.querySelector("h1") !== heading && !isPending()) {
        setTimeout(() => {
          marks.screen = performance.now();
        });
      } else if (globalThis.finish) requestAnimationFrame(look);
    };
    const start = () => {
      marks.from ||= performance.now();
      requestAnimationFrame(look);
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
      globalThis.finish = null;
      const whole = Math.max(0, marks.to - marks.from, marks.screen - marks.from);
      return { screen: marks.screen ? marks.screen - marks.from : whole, whole };
    };
  });
  await act();
  await settled(page);
  return page.evaluate(() => globalThis.finish());
}

export const tabLink = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true });
