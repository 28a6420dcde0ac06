import { useState } from "react";
import { kindOf } from "../../formats/file-kinds";
import type { ProtocolStatus } from "../../protocol/status";
import type { Split } from "../../run/episodes";
import { EXCLUSIONS_FILE, isExclusionsFile } from "../../run/exclusions";
import { withExclusions } from "../../state/added-exclusions";
import { useStore, useWorkspace } from "../../state/context";
import type { OpenRun } from "../../state/source";
import { download } from "../shared/download";
import { CheckField, SelectField, TextField } from "../shared/Fields";
import { Fold } from "../shared/Fold";
import { Section } from "../shared/Section";
import { type Column, Table } from "../shared/Table";
import { useAction } from "../shared/use-action";
import { ViewLink } from "../shared/ViewLink";

type Listed = ProtocolStatus["exclusions"][number];

/** Opens the run again under this list, and saves the list once it has opened. */
function useDeclaring() {
  const workspace = useWorkspace();
  const { act, busy, alert } = useAction("The exclusions cannot be changed");
  const declare = (run: OpenRun, exclusions: Listed[]): Promise<void> =>
    act(async () => {
      const text = await workspace.ask("exclusionsText", exclusions);
      const list = { path: EXCLUSIONS_FILE, blob: new Blob([text]) };
      const { files, parts } = withExclusions(run, workspace.state, [list]);
      const others = files.filter((file) => file === list || !isExclusionsFile(file.path));
      if (await workspace.files.reopen(run, { files: others, parts })) download(EXCLUSIONS_FILE, text);
    });
  return { declare, busy, alert };
}

function Declaration({ run, onDeclare, busy }: { run: OpenRun; onDeclare(exclusion: Listed): void; busy: boolean }) {
  const first = { task: run.allTasks[0], stream: run.allStreams[0], split: "test" as Split, episode: "", reason: "" };
  const [typed, setTyped] = useState({ ...first, logged: true });
  const set = (part: Partial<Listed>): void => setTyped({ ...typed, ...part });
  const exclusion = { ...typed, episode: typed.episode.trim(), reason: typed.reason.trim() };
  return (
    <div className="stack protocol-card declaration">
      <div className="row">
        {run.allTasks.length > 1 && (
          <SelectField label="Its task" value={typed.task} options={run.allTasks} onChange={(task) => set({ task })} />
        )}
        {run.allStreams.length > 1 && (
          <SelectField
            label="Its stream"
            value={typed.stream}
            options={run.allStreams}
            onChange={(stream) => set({ stream })}
          />
        )}
        {run.hasCalibration && (
          <SelectField<Split>
            label="Its split"
            value={typed.split}
            options={["test", "calibration"]}
            onChange={(split) => set({ split })}
          />
        )}
        <TextField label="Its id" value={typed.episode} onChange={(episode) => set({ episode })} />
        <TextField
          label="Reason"
          placeholder="emergency stop"
          value={typed.reason}
          onChange={(reason) => set({ reason })}
        />
        <CheckField label="Its log is lost" checked={!typed.logged} onChange={(lost) => set({ logged: !lost })} />
      </div>
      <div className="row">
        <button
          type="button"
          disabled={!exclusion.episode || !exclusion.reason}
          aria-disabled={busy}
          onClick={() => onDeclare(exclusion)}
        >
          Declare and save {EXCLUSIONS_FILE}
        </button>
        <span className="muted">Put the file in the run's folder, in place of any earlier one.</span>
      </div>
    </div>
  );
}

function columnsFor(exclusions: Listed[], run: OpenRun | null): Column<Listed>[] {
  const named = (header: string, key: "benchmark" | "task" | "stream" | "split", usual?: string): Column<Listed>[] =>
    exclusions.some((own) => own[key] !== usual) ? [{ header, cell: (own) => <bdi>{own[key]}</bdi> }] : [];
  const log = ({ task, episode, stream, split, logged }: Listed) =>
    logged && run ? (
      <ViewLink view="episodes" selection={{ show: "excluded", episode: { task, episode, stream, split } }}>
        kept
      </ViewLink>
    ) : logged ? (
      "kept"
    ) : (
      "none"
    );
  return [
    ...named("Benchmark", "benchmark"),
    ...named("Task", "task", "all"),
    ...named("Stream", "stream", run?.allStreams.length === 1 ? run.allStreams[0] : "all"),
    ...named("Split", "split", "test"),
    { header: "Episode", cell: ({ episode }) => <bdi>{episode}</bdi> },
    { header: "Reason", cell: ({ reason }) => <bdi>{reason}</bdi> },
    { header: "Log", cell: log },
  ];
}

export function Exclusions({ exclusions }: Pick<ProtocolStatus, "exclusions">) {
  const run = useStore((state) => state.run);
  const { declare, busy, alert } = useDeclaring();
  const own = run?.member === undefined ? run : null;
  const columns = columnsFor(exclusions, run);
  // A list inside a zip or a watched folder cannot be replaced from outside it.
  if (own && !own.source.origin.watched && own.source.origin.files.every(({ path }) => kindOf(path) !== "zip")) {
    const withdraw = (row: Listed) => (
      <button
        type="button"
        className="quiet screen-only"
        aria-label={`Withdraw the exclusion of ${row.episode}`}
        onClick={() =>
          declare(
            own,
            exclusions.filter((other) => other !== row),
          )
        }
      >
        Withdraw
      </button>
    );
    columns.push({ header: "Change", cell: withdraw });
  }
  return (
    <Section title="Exclusions" lead="Episodes that were lost or spoiled count toward the plan, and toward no figure.">
      <div className="card stack protocol-card">
        {exclusions.length > 0 ? (
          <Table label="Declared exclusions" rows={exclusions} rowKey={(_, at) => at} columns={columns} pageSize={10} />
        ) : (
          <p>None is declared.</p>
        )}
        {own ? (
          <Fold name="Declare an exclusion" className="screen-only">
            <Declaration
              key={own.id}
              run={own}
              busy={busy}
              onDeclare={(added) => declare(own, [...exclusions, added])}
            />
          </Fold>
        ) : (
          <p className="muted screen-only">
            To declare one, list its task, episode and reason in an {EXCLUSIONS_FILE} beside the runs that it concerns.
          </p>
        )}
        {alert}
      </div>
    </Section>
  );
}
