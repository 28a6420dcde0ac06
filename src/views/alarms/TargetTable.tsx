import { memo } from "react";
import { manualThreshold } from "../../metrics/settings";
import type { TargetFigures, TargetRow } from "../../report/alarm-curves/targets";
import {
  formatFigure,
  formatInterval,
  formatMedianLead,
  formatPercent,
  formatThreshold,
  UNDEFINED,
  withUnit,
} from "../../report/format";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";

interface Props {
  monitor: string;
  /** The kind of threshold that the rule gives, if that does not follow the target. */
  fixed: "logged" | "saved" | null;
}

function Choose({ alpha, monitor, fixed }: Props & { alpha: number }) {
  const { changeSettings, setThreshold } = useWorkspace();
  const inForce = useStore(
    ({ settings }) => !fixed && settings.alpha === alpha && manualThreshold(settings, monitor) === null,
  );
  const choose = (): void => {
    setThreshold(monitor, null);
    changeSettings(fixed ? { alpha, rule: "constant" } : { alpha });
  };
  return (
    <button type="button" className="quiet target-choice" aria-pressed={inForce} onClick={choose}>
      Use {formatPercent(alpha)}
    </button>
  );
}

export const TargetTable = memo(function TargetTable({ monitor, fixed }: Props) {
  const { timeUnit } = useRun();
  const { data: rows, settings } = useQuery("targetTable", monitor);
  if (!rows) return <Pending height={280} />;

  const figure = (header: string, text: (own: TargetFigures) => string): Column<TargetRow> => ({
    header,
    numeric: true,
    cell: (row) =>
      row.alarms.unset ? (
        UNDEFINED
      ) : (
        <>
          {text(row)} {monitor !== TIMER && <span className="muted">({text(row.timer)})</span>}
        </>
      ),
  });
  const { inSample } = rows[0].alarms;
  const interval: Column<TargetRow> = {
    header: "95% interval",
    numeric: true,
    cell: ({ alarms }) => formatInterval(alarms.unset ? null : alarms.interval),
  };
  const leads = [
    figure("Forecast rate", ({ lead }) => formatFigure(lead?.forecastRate ?? null)),
    figure(withUnit("Median lead", timeUnit), ({ lead }) => formatMedianLead(lead)),
  ];
  const columns: Column<TargetRow>[] = [
    { header: "Target", cell: ({ alpha }) => <Choose alpha={alpha} monitor={monitor} fixed={fixed} /> },
    { header: "Threshold", numeric: true, cell: ({ alarms }) => formatThreshold(alarms, settings.scope) },
    figure(inSample ? "False-alarm rate, as set" : "False-alarm rate", ({ alarms }) =>
      formatFigure(alarms.falseAlarmRate),
    ),
    ...(inSample ? [] : [interval]),
    figure("Caught rate", ({ alarms }) => formatFigure(alarms.caughtRate)),
    ...(rows[0].lead ? leads : []),
  ];
  const lead = [
    monitor === TIMER
      ? "What each target would give."
      : "What each target would give, with the timer's figures in brackets.",
    fixed && `The ${fixed} threshold does not follow the target, so these are for a constant one set on this run.`,
  ];
  const short = rows.findLast(({ alarms }) => alarms.tasksWithoutThreshold > 0);
  if (short && rows.every(({ alarms }) => alarms.unset))
    return <Section title="Usual targets" lead={`None is within reach. ${short.alarms.reason}`} />;
  return (
    <Section title="Usual targets" lead={lead.filter(Boolean).join(" ")}>
      <Table label="Usual targets" rows={rows} rowKey={({ alpha }) => alpha} columns={columns} />
      {short && <p className="muted">{short.alarms.reason}</p>}
    </Section>
  );
});
