import { counted, formatCount } from "../../formats/counts";
import { kindOf } from "../../formats/file-kinds";
import { Refusal } from "../../formats/refusal";
import type { SourceFile } from "../../formats/source-file";
import { noEpisodeYet } from "../../load/assembly/running";
import type { ReadingOptions } from "../../load/files/read-all";
import type { LoadRequest } from "../../load/interpret";
import { RunLoader } from "../../load/load";
import { planProgress } from "../../protocol/progress";
import { IN_PROGRESS, STILL_RUNNING } from "../../run/in-progress";
import { note, warning } from "../../run/notice";
import { RefusedRun } from "../../run/refused";
import type { Run } from "../../run/run";
import { StudyLoader } from "../../study/loader";
import { Copies, type Copy, hasLines } from "./copies";
import { listPlace, type WatchedPlace } from "./folders";

/** A run that is short of its plan gets the notice that withholds its verdict. So does one whose plan has no size. */
function withProgress(run: Run): Run {
  const { done, planned, complete } = planProgress(run);
  const hasPlan = planned !== null || run.savedManifest.protocolDigest !== undefined;
  if (!hasPlan || (complete && !run.notices.some(({ code }) => code === STILL_RUNNING))) return run;
  const soFar = planned === null ? "" : `, with ${formatCount(done)} of ${counted(planned, "planned test episode")}`;
  return { ...run, notices: [warning(IN_PROGRESS, `The run is in progress${soFar}.`), ...run.notices] };
}

/** A run that is being written. Each reading is a fresh load of the part that is whole. */
export class Watch {
  private readonly copies = new Copies();
  private version = 0;
  private hasEnded = false;
  private loader: RunLoader | undefined;
  /** Files such as Parquet, which cannot be read before they are closed. */
  private readonly unclosed = new Set<Copy>();
  private readonly everRead = new Set<string>();

  constructor(
    private readonly place: WatchedPlace,
    /** Files that the user added in the page. */
    private readonly added: SourceFile[],
    private readonly options: ReadingOptions,
  ) {}

  get files(): SourceFile[] {
    const own = this.copies.all.flatMap((copy) => {
      const blob = this.readable(copy);
      return blob ? { path: copy.path, blob } : [];
    });
    return [...own, ...this.added];
  }

  /** Gives a number that rises whenever the run should be read again. Once it `hasEnded`, the files are read as they are. */
  async look(hasEnded: boolean): Promise<number> {
    const following = listPlace(this.place).then((entries) => this.copies.follow(entries, performance.now()));
    // Whoever has ended the command first can still have what it last served.
    const hasChanged = await (hasEnded ? following.catch(() => false) : following);
    if (!hasChanged && hasEnded === this.hasEnded) return this.version;
    this.hasEnded = hasEnded;
    this.loader = undefined;
    this.unclosed.clear();
    return ++this.version;
  }

  async load(request: LoadRequest): Promise<Run> {
    const { files } = this;
    const growing = this.hasEnded ? [] : this.copies.all.filter(({ isGrowing }) => isGrowing);
    const isFirst = this.everRead.size === 0;
    if (isFirst && (await new StudyLoader(files, this.options).find())) refuseStudy();
    this.loader ??= new RunLoader(files, this.options);
    try {
      const run = await this.loader.load({ ...request, growing: new Set(growing.flatMap(({ soFar }) => soFar ?? [])) });
      for (const { path } of files) this.everRead.add(path);
      if (this.hasEnded) return run;
      const unread = note(STILL_RUNNING, `${counted(this.unclosed.size, "file")} still open: left out for now.`);
      return withProgress(this.unclosed.size > 0 ? { ...run, notices: [...run.notices, unread] } : run);
    } catch (error) {
      const unclosed = growing.find((copy) => this.isUnclosed(copy, error));
      if (unclosed) {
        this.unclosed.add(unclosed);
        this.loader = undefined;
        return this.load(request);
      }
      // What the run lacks may be due in a file that has no row yet.
      const isEarly = isFirst && this.copies.all.some((copy) => copy.isGrowing && !this.readable(copy));
      throw isEarly && error instanceof Refusal ? noEpisodeYet() : error;
    }
  }

  private readable(copy: Copy): Blob | null {
    if (this.hasEnded) return copy.blob;
    if (copy.blob.size === 0 || this.unclosed.has(copy)) return null;
    return copy.isGrowing ? copy.soFar : copy.blob;
  }

  /** A file that was read before is not left out, since its episodes would vanish; nor is JSON, which may be the mapping. */
  private isUnclosed(copy: Copy, error: unknown): boolean {
    const { path } = copy;
    if (!(error instanceof Refusal) || error instanceof RefusedRun || this.unclosed.has(copy)) return false;
    if (hasLines(path) || kindOf(path) === "json" || this.everRead.has(path)) return false;
    return `/${path}`.endsWith(`/${error.problems[0].file}`);
  }
}

function refuseStudy(): never {
  throw new Refusal({
    message: "These files are a study, and only one run can be watched.",
    remedy: "Watch the run that is being written, or open the study without watching.",
  });
}
