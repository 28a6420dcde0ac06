import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { encodeVideo, openStudio } from "../../sample-runs/simulator/encode-video";

const BITS = 10;
const CELL = 16;

/** Each frame shows its video's mark and its own number, as two rows of bits and in digits. */
function pictureOf(mark, frame) {
  const cells = [mark, frame].flatMap((number, row) =>
    Array.from({ length: BITS }, (_, bit) => ({
      path: `M${bit * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`,
      color: (number >> bit) & 1 ? "#fff" : "#000",
    })),
  );
  return [
    { path: "M0 0h160v96H0z", color: "#468" },
    ...cells,
    { text: `${mark}: ${frame}`, x: 8, y: 76, size: 32, color: "#fff" },
  ];
}

/** Stands for a video among the files of `writeRun`. */
export const numbered = (mark, frames, framesPerSecond = 30) => ({ numbered: { mark, frames, framesPerSecond } });

/** Writes { path: text, bytes, JSON or a numbered video } into a folder, and gives that. */
export async function writeRun(browser, folder, files) {
  const studio = await openStudio(browser);
  for (const [path, content] of Object.entries(files)) {
    let bytes = typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content);
    if (content.numbered) {
      const { mark, framesPerSecond } = content.numbered;
      const frames = Array.from({ length: content.numbered.frames }, (_, frame) => pictureOf(mark, frame));
      const film = { width: BITS * CELL, height: 96, framesPerSecond, coarseness: 30, frames };
      bytes = await encodeVideo(studio, film, path.endsWith(".webm") ? "webm" : "mp4");
    }
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  await studio.context().close();
  return folder;
}

export async function openFolder(page, folder) {
  await page.goto("/");
  await page.locator("input[webkitdirectory]").first().setInputFiles(folder);
  await expect(page.getByTestId("protocol-status")).toBeVisible();
}

/** In the page: what the pixels of the image at each address, or else of each canvas, say, as "mark: frame". */
async function readPictures([addresses, bits, cell]) {
  const pictures = addresses ?? document.querySelectorAll("[data-testid=episode-video]");
  const texts = [];
  for (const picture of pictures) {
    const image = typeof picture === "string" ? Object.assign(new Image(), { src: picture }) : picture;
    await image.decode?.();
    const context = new OffscreenCanvas(bits * cell, 2 * cell).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const numbers = [0, 0];
    let isBlank = true;
    for (let place = 0; place < 2 * bits; place++) {
      const [row, bit] = [Math.floor(place / bits), place % bits];
      const [red, , , alpha] = context.getImageData((bit + 0.5) * cell, (row + 0.5) * cell, 1, 1).data;
      numbers[row] += Number(red > 127) << bit;
      isBlank &&= alpha === 0;
    }
    texts.push(isBlank ? "blank" : numbers.join(": "));
  }
  return texts;
}

export const framesIn = (page, addresses) => page.evaluate(readPictures, [addresses, BITS, CELL]);
export const framesShown = (page) => framesIn(page, null);

export const expectFrames = (page, ...frames) =>
  expect.poll(() => framesShown(page), { intervals: [30] }).toEqual(frames);
