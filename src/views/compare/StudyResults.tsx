import { slug } from "../../export/text";
import { describeClaims } from "../../report/claims";
import { describeTest } from "../../report/primary-test";
import { useStore, useStudy, useWorkspace } from "../../state/context";
import { useQuery } from "../../state/use-query";
import { withSwapped } from "../../study/edits";
import { MEASURES, type Measure } from "../../study/table-types";
import { StudyProblems } from "../data/StudyProblems";
import { Deferred } from "../shared/Deferred";
import { CheckField } from "../shared/Fields";
import { Notices } from "../shared/Notices";
import { Pending } from "../shared/Pending";
import { ViewLink } from "../shared/ViewLink";
import { StudyCharts, TwoMethods } from "./below";
import { ForPaper } from "./ForPaper";
import { MainTable } from "./MainTable";

const MEASURE_NAMES: Record<Measure, string> = {
  ranking: "Ranking",
  pooled: "Usual AUC",
  alarms: "Alarms",
  timing: "Timing",
  lead: "Lead",
};

/** The primary test and the claims, under the protocol's own settings. */
function Verdict() {
  const { primary, claims = [] } = useQuery("studyVerification").data ?? {};
  if (!primary && claims.length === 0) return null;
  return (
    <p
      className={`notice ${claims.every(({ reproduces }) => reproduces) ? "" : "warning"}`}
      data-testid="study-verdict"
    >
      <span>
        {primary && describeTest(primary)} {describeClaims(claims)}
      </span>
      <ViewLink view="protocol">See the protocol</ViewLink>
    </p>
  );
}

export function StudyResults() {
  const { attempt, select, studies } = useWorkspace();
  const { plan, complete, changes, runs } = useStudy();
  const measure = useStore(({ selection }) => selection.measure ?? "ranking");
  const slices = useStore(({ selection }) => selection.slices === "yes");
  const { data } = useQuery("studyTable", { measure, slices });
  const paper = useQuery("studyTable", { measure, slices, blind: useStore(({ blind }) => blind) ?? undefined });
  const swap = () => attempt(() => studies.relabel(withSwapped(plan, "benchmark", "method")));
  if (complete && !runs.some(({ state }) => state === "open")) return <StudyProblems />;
  return (
    <>
      <StudyProblems />
      {complete && (plan.protocol !== null || plan.manifest.claims) && <Verdict />}
      <section className="card stack study-table" aria-label="The table">
        <div className="row study-tools">
          <fieldset className="segments" aria-label="Figure">
            {MEASURES.map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === measure}
                onClick={() => select({ measure: name === "ranking" ? undefined : name })}
              >
                {MEASURE_NAMES[name]}
              </button>
            ))}
          </fieldset>
          {data?.table.by && (
            <CheckField
              label={`Split by ${data.table.by}`}
              checked={slices}
              onChange={(on) => select({ slices: on ? "yes" : undefined })}
            />
          )}
          <ForPaper
            noun="table"
            stem={slug(paper.data?.table.name ?? "")}
            texts={complete && !paper.stale ? paper.data?.texts : undefined}
          />
        </div>
        {data ? (
          <div className="paper">
            <p className="follows-settings">{data.grid.caption}</p>
            <MainTable table={data.table} grid={data.grid} />
            <p className="muted paper-notes follows-settings">
              <span className="screen-only">A cell opens its run.</span> {data.notes.join(" ")}
            </p>
          </div>
        ) : (
          <Pending height={260} />
        )}
      </section>
      {plan.proposed && !changes.labels && (
        <p className="notice screen-only">
          <span>Benchmarks, methods and repeats were guessed from the names of files and columns.</span>
          <button type="button" className="plain link" disabled={!complete} onClick={swap}>
            Swap benchmarks and methods
          </button>
          <ViewLink view="data">Check the labels</ViewLink>
        </p>
      )}
      {data && complete && (
        <>
          <Notices notices={data.table.notices.filter(({ code }) => code !== "refused-run")} />
          <Deferred height={500}>
            <StudyCharts table={data.table} measure={measure} />
            <TwoMethods />
          </Deferred>
        </>
      )}
    </>
  );
}
