import { STUDY_FILE } from "../run/study-file";
import { asGrid, cellAt, studyGrid } from "../study/grid";
import { readingNotes, studyNotes } from "../study/notes";
import { studyTable } from "../study/table";
import type { GridCell, Source, StudyTable, TableView } from "../study/table-types";
import type { App } from "./app";
import { htmlDocument, htmlTable, paragraphs } from "./html-document";
import { archiveFor, RECOMPUTED } from "./single-file";
import { APP_PAGE, appPage } from "./site";
import { type StudySnapshot, studyBundleFiles } from "./study-bundle";
import { headingText } from "./study-tables";
import { escapeMarkup } from "./text";
import type { Files } from "./zip";

/** Where a monitor on a run opens. */
type Linker = (source: Source) => string;

function cellMarkup({ text, interval, bold }: GridCell, address: string | undefined): string {
  const figure = bold ? `<b>${escapeMarkup(text)}</b>` : escapeMarkup(text);
  const linked = address && text !== "" ? `<a href="${escapeMarkup(address)}">${figure}</a>` : figure;
  return interval ? `${linked}<small>${escapeMarkup(interval)}</small>` : linked;
}

function tableMarkup(table: StudyTable, view: TableView, link?: Linker): string {
  const grid = studyGrid(table, view);
  const { caption, corner, columns, rows } = asGrid(grid, table);
  const cells = rows.map(({ name, cells }, r) => [
    escapeMarkup(name),
    ...cells.map((cell, c) => {
      const source = cellAt(table, grid.columns[c], grid.rows[r].method)?.sources[0];
      return cellMarkup(cell, source && link?.(source));
    }),
  ]);
  return `<h2>${escapeMarkup(caption)}</h2>${htmlTable(escapeMarkup(caption), [corner, ...columns.map(headingText)].map(escapeMarkup), cells)}`;
}

/** The ranking with its notes, then its slices and the alarms, with those notes that are new. */
function plainStudy(table: StudyTable, intro: string, link?: Linker): string {
  const main: TableView = { measure: "ranking", slices: false };
  const more: TableView[] = [
    ...(table.sliceNames.length > 0 ? [{ ...main, slices: true }] : []),
    { measure: "alarms", slices: false },
  ];
  const said = studyNotes(table, main);
  return [
    `<h1>${escapeMarkup(titleOf(table))}</h1>`,
    intro,
    tableMarkup(table, main, link),
    paragraphs(said),
    ...more.flatMap((view) => [
      tableMarkup(table, view, link),
      paragraphs(readingNotes(table, view).filter((note) => !said.includes(note))),
    ]),
  ].join("\n");
}

const titleOf = ({ name, origin }: StudyTable): string => `${name} (${origin})`;

/** The app, every run and the table in one file. `view` is a link's fragment that names no run. */
export function studyFile(exported: StudySnapshot, app: App, view: string): Uint8Array<ArrayBuffer> {
  const archive = archiveFor(studyBundleFiles(exported, true), "study");
  const table = studyTable(exported.study, exported.settings);
  return htmlDocument({
    title: titleOf(table),
    plain: plainStudy(table, paragraphs([RECOMPUTED])),
    app,
    run: { archive, view },
  });
}

/** The table as the index, each cell a link to its first repeat. Every address is relative, so any sub-path serves. */
export function studySite(exported: StudySnapshot, app: App): Files {
  const table = studyTable(exported.study, exported.settings);
  const whole = `${APP_PAGE}#run=${STUDY_FILE}`;
  const link: Linker = ({ run, monitor }) =>
    `${whole}&in-run=${encodeURIComponent(run)}&monitor=${encodeURIComponent(monitor)}`;
  const intro = `<p><a href="${whole}">Open the study</a> to recompute every figure from its logs, or a cell to see its episodes.</p>`;
  return new Map([
    ...studyBundleFiles(exported, false),
    [APP_PAGE, appPage(app)],
    ["index.html", htmlDocument({ title: titleOf(table), plain: plainStudy(table, intro, link) })],
  ]);
}
