import { expect, goTo, settled, TABS, test } from "./support/page";

/**
 * In the page: marks the next control that has not been tried, and gives its name. Controls are found by their tags,
 * so a new one is walked without being listed. Of a row of like controls, such as a table's sort buttons, one is tried.
 */
function markNext({ scope, tried }) {
  const work = ".data-editor, .protocol-form, .declaration, .review-actions, .review-decision .slider, .review .plot";
  const isWork = (control) => control.closest(work) && control.tagName !== "SUMMARY";
  // These define, download, copy or play, and leave nothing changed; or they open other files.
  const isInert = (control) =>
    control.matches(".term, [type=file]") ||
    /^(PDF|SVG|PNG|CSV|More|Save|Copy|Start|Play|Read these files)/.test(control.textContent);
  const nameOf = (control) => {
    const row = control.closest("table, ul, [role=listbox], .name-filter, svg");
    const part = control.closest("figure, table, section")?.getAttribute("aria-label")?.split(/[,\d]/)[0] ?? "";
    const own = control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent ?? control.textContent;
    if (control.matches("a")) return control.closest("svg") ? "a link in a chart" : "a link";
    return `${part} ${control.tagName} ${row ? control.getAttribute("class") : own.replace(/[\d.]+/g, "")}`;
  };
  document.querySelector("[data-walked]")?.removeAttribute("data-walked");
  const controls = document.querySelectorAll(
    `${scope} :is(select, input, button, summary, a[href^="#"], [role=option], .drag-area)`,
  );
  const next = [...controls].findLast(
    (control) =>
      control.checkVisibility() &&
      !control.disabled &&
      !isWork(control) &&
      !isInert(control) &&
      !tried.includes(nameOf(control)),
  );
  next?.setAttribute("data-walked", "");
  return next && nameOf(next);
}

async function drag(page, control) {
  await control.hover();
  const { x, y, width, height } = await control.boundingBox();
  await page.mouse.move(x + width * 0.2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

async function operate(page, control) {
  const { tag, type, value, index, count } = await control.evaluate((element) => {
    const { tagName: tag, type, value, selectedIndex: index, length: count } = element;
    return { tag, type, value, index, count };
  });
  if (tag === "SELECT") await control.selectOption({ index: (index + 1) % count });
  else if (type === "range" || tag === "rect") await drag(page, control);
  else if (type === "number") {
    await control.fill(`${Number.isInteger(+value) ? Math.abs(value - 1) : value * 0.9}`);
    await control.press("Enter");
  } else await control.click({ force: tag === "a" });
}

/** All the text and the values that the page shows, apart from what the pointer or a scroll bar decides. */
async function shown(page) {
  await page.mouse.move(0, 0);
  await settled(page);
  return page.evaluate(() => {
    const copy = document.querySelector(".workspace").cloneNode(true);
    const passing = ".dropdown > div, [role=listbox], .definition, .recharts-tooltip-wrapper, svg, .field-problem";
    for (const part of copy.querySelectorAll(passing)) part.remove();
    const fields = [...document.querySelectorAll(":is(select, input):not(.dropdown *, [aria-invalid=true])")];
    const states = [...copy.querySelectorAll("[aria-sort], [aria-pressed], details")];
    return [
      ...copy.textContent.split(/(?<=\. )/),
      ...fields.map(({ value, checked }) => `${value} ${checked}`),
      ...states.map(({ ariaSort, ariaPressed, open }) => `${ariaSort} ${ariaPressed} ${open}`),
    ];
  });
}

/** Tries every control, and gives what was shown before each one that made a change. Each must change the address. */
async function walk(page, scope) {
  const tried = [];
  const steps = [];
  let before = await shown(page);
  for (;;) {
    const name = await page.evaluate(markNext, { scope, tried });
    if (!name) return steps;
    tried.push(name);
    const address = page.url();
    await operate(page, page.locator("[data-walked]"));
    // A link leads to another view, whose controls another test walks. A study's run takes a moment to open.
    if (name === "a link") {
      await page.waitForURL(({ href }) => href !== address);
      await page.goBack();
    }
    const after = await shown(page);
    if (page.url() === address) expect(after, `${name} is not in the address`).toEqual(before);
    else steps.push({ name, before });
    before = after;
  }
}

// Only the first run has streams, and only the second sensors and videos.
const WALKS = [
  ["tabletop/run", "Episodes", ".settings-bar"],
  ...TABS.map((tab) => [tab === "Alarms" ? "tabletop/run" : "arm/run", tab, ".view"]),
  ["seeds/study", "Compare", ".view"],
];

for (const [sample, tab, scope] of WALKS) {
  test(`every control in ${scope} of ${tab} in ${sample} is restored by Back, a link and a reload`, async ({
    page,
    context,
  }) => {
    test.slow();
    await page.goto(`/#run=samples/${sample}.json`);
    await settled(page);
    await goTo(page, tab);
    const steps = await walk(page, scope);
    expect(steps).not.toEqual([]);
    const end = await shown(page);
    const reader = await context.newPage();
    await reader.goto(page.url());
    expect(await shown(reader)).toEqual(end);
    await reader.close();
    await page.reload();
    expect(await shown(page)).toEqual(end);
    // After the reload, only its address can bring each earlier state back.
    for (const { name, before } of steps.reverse()) {
      await page.goBack();
      expect(await shown(page), `Back after ${name}`).toEqual(before);
    }
  });
}
