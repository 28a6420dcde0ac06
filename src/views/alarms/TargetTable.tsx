import { memo } from "react";
import { manualThreshold } from "../../metrics/settings";
import type { TargetRow } from "../../report/alarm-curves/targets";
import {
  formatFigure,
  formatInterval,
  formatMedianLead,
  formatPercent,
  formatThreshold,
  withUnit,
} from "../../report/format";
import type { MonitorAlarms } from "../../report/report-types";
import { TIMER } from "../../run/run";
import { useRun, useStore, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { Pending } from "../shared/Pending";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";

function Choose({ alpha, monitor, logged }: { alpha: number; monitor: string; logged: boolean }) {
  const { changeSettings, setThreshold } = useWorkspace();
  const inForce = useStore(
    ({ settings }) => !logged && settings.alpha === alpha && manualThreshold(settings, monitor) === null,
  );
  const choose = (): void => {
    setThreshold(monitor, null);
    changeSettings(logged ? { alpha, rule: "constant" } : { alpha });
  };
  return (
    <button type="button" className="quiet target-choice" aria-pressed={inForce} onClick={choose}>
      Use {formatPercent(alpha)}
    </button>
  );
}

export const TargetTable = memo(function TargetTable({ monitor, logged }: { monitor: string; logged: boolean }) {
  const { timeUnit } = useRun();
  const { data: rows, settings } = useQuery("targetTable", monitor);
  if (!rows) return <Pending height={280} />;

  const figure = (header: string, text: (own: MonitorAlarms) => string): Column<TargetRow> => ({
    header,
    numeric: true,
    cell: (row) => (
      <>
        {text(row)} {monitor !== TIMER && <span className="muted">({text(row.timer)})</span>}
      </>
    ),
  });
  const leads = [
    figure("Forecast rate", ({ lead }) => formatFigure(lead?.forecastRate ?? null)),
    figure(withUnit("Median lead", timeUnit), ({ lead }) => formatMedianLead(lead)),
  ];
  const columns: Column<TargetRow>[] = [
    { header: "Target", cell: ({ alpha }) => <Choose alpha={alpha} monitor={monitor} logged={logged} /> },
    { header: "Threshold", numeric: true, cell: ({ alarms }) => formatThreshold(alarms, settings.scope) },
    figure("False-alarm rate", ({ alarms }) => formatFigure(alarms.falseAlarmRate)),
    { header: "95% interval", numeric: true, cell: ({ alarms }) => formatInterval(alarms.interval) },
    figure("Caught rate", ({ alarms }) => formatFigure(alarms.caughtRate)),
    ...(rows[0].lead ? leads : []),
  ];
  const lead = [
    monitor === TIMER
      ? "What each target would give."
      : "What each target would give, with the timer's figures in brackets.",
    logged && "The monitor's own threshold heeds no target, so these are for a constant one on the same score.",
    rows[0].alarms.inSample && "These rates are in sample.",
  ];
  const short = rows.findLast(({ alarms }) => alarms.tasksWithoutThreshold > 0);
  return (
    <Section title="Usual targets" lead={lead.filter(Boolean).join(" ")}>
      <Table label="Usual targets" rows={rows} rowKey={({ alpha }) => alpha} columns={columns} />
      {short && <p className="muted">{short.alarms.reason}</p>}
    </Section>
  );
});
