import { describeSettings } from "../report/provenance";
import type { DifferenceRow, MethodComparison } from "../study/comparison-types";
import { warningLines } from "../study/notes";
import { FIGURES, type Mean, type StudyCell, type StudyHeading, type StudyTable } from "../study/table-types";
import { interval, type Row, rounded, spreadsheetCsv } from "./table-csv";

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Every row says where it comes from, so rows can be mixed. */
function withProvenance(heading: StudyHeading, rows: Row[]): Row[] {
  const { name, origin, settings, protocol } = heading;
  const about: Row = {
    warnings: warningLines(heading).join(" "),
    study: name,
    origin,
    settings: describeSettings(settings, false),
    protocol_status: protocol.status,
    declared_exclusions: protocol.exclusions.length,
    protocol_digest: protocol.digest,
  };
  const blank = Object.fromEntries(rows.flatMap(Object.keys).map((key) => [key, null]));
  return rows.map((row) => ({ ...blank, ...row, ...about }));
}

function meanColumns(name: string, mean: Mean | null, hasInterval: boolean): Row {
  return {
    [name]: rounded(mean?.mean),
    [`${name}_sd`]: rounded(mean?.sd),
    ...(hasInterval && interval(name, mean?.interval)),
  };
}

function cellColumns({ figures, repeats, missing, chosen, standing, inSample }: StudyCell): Row {
  const columns = FIGURES.map((figure) => meanColumns(snakeCase(figure), figures[figure], /^auc|Rate$/.test(figure)));
  return Object.assign({ repeats, missing: missing.join("; "), chosen: chosen.join("; "), standing }, ...columns, {
    in_sample: inSample,
  });
}

/** A row for each cell and slice, with every figure, and then the means, whose benchmark is blank. */
export function studyRows(table: StudyTable): Row[] {
  const { benchmarkNames, benchmarks, methodNames, sliceNames, mean } = table;
  const cells = benchmarkNames.flatMap((benchmark) => {
    const { methods, slices, timeUnit } = benchmarks[benchmark];
    const parts = sliceNames
      .filter((name) => Object.hasOwn(slices, name))
      .map((slice) => ({ slice, ...slices[slice] }));
    return [{ slice: null, methods }, ...parts].flatMap((part) =>
      methodNames.map(
        (method): Row => ({
          benchmark,
          slice: part.slice,
          method,
          ...cellColumns(part.methods[method]),
          time_unit: timeUnit,
        }),
      ),
    );
  });
  const means = methodNames.map((method): Row => {
    const { figures, standing, incomplete } = mean[method];
    const columns = Object.fromEntries(FIGURES.map((figure) => [snakeCase(figure), rounded(figures[figure])]));
    return { method, missing: incomplete ? "see its cells" : "", standing, ...columns };
  });
  return withProvenance(table, benchmarkNames.length > 1 ? [...cells, ...means] : cells);
}

function differenceColumns(row: DifferenceRow | null): Row {
  return {
    auc_first: rounded(row?.aucs[0]),
    auc_second: rounded(row?.aucs[1]),
    difference: rounded(row?.difference),
    ...interval("difference", row?.interval),
    p_unadjusted: rounded(row?.p),
    p_holm: rounded(row?.pHolm),
    paired: row?.paired,
    against_chance: row?.againstChance,
  };
}

/** A row for each benchmark, with `byTask` for each of its tasks too, and then the mean, whose benchmark is blank. */
export function comparisonRows(comparison: MethodComparison, byTask: boolean): Row[] {
  const { first, second, overall, benchmarks } = comparison;
  const rows = benchmarks.flatMap(
    ({ benchmark, ranking, tasks, repeats, falseAlarmRate, caughtRate, headToHead: met, timeUnit }): Row[] => [
      {
        first,
        second,
        benchmark,
        task: null,
        ...differenceColumns(ranking),
        repeats_first: repeats[0],
        repeats_second: repeats[1],
        false_alarm_rate_first: rounded(falseAlarmRate[0]?.mean),
        false_alarm_rate_second: rounded(falseAlarmRate[1]?.mean),
        caught_rate_first: rounded(caughtRate[0]?.mean),
        caught_rate_second: rounded(caughtRate[1]?.mean),
        caught_only_by_first: met?.failures.onlyFirst,
        caught_only_by_second: met?.failures.onlySecond,
        false_alarms_only_by_first: met?.successes.onlyFirst,
        false_alarms_only_by_second: met?.successes.onlySecond,
        first_sooner: met?.sooner.first,
        second_sooner: met?.sooner.second,
        median_gain: met?.medianGain,
        time_unit: timeUnit,
      },
      ...(byTask ? tasks : []).map((row) => ({ first, second, benchmark, task: row.task, ...differenceColumns(row) })),
    ],
  );
  return withProvenance(
    comparison,
    benchmarks.length > 1 ? [...rows, { first, second, ...differenceColumns(overall) }] : rows,
  );
}

export const studyCsv = (table: StudyTable): string => spreadsheetCsv(studyRows(table));

export const comparisonCsv = (comparison: MethodComparison, byTask: boolean): string =>
  spreadsheetCsv(comparisonRows(comparison, byTask));
