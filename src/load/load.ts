import { download } from "../formats/download";
import type { SourceFile } from "../formats/source-file";
import { type Manifest, RUN_FORMAT } from "../run/manifest";
import type { Run } from "../run/run";
import { Doubt } from "./doubt";
import { inSpiteOfEdits } from "./edited-protocol";
import { readDeclarations } from "./exclusions/read";
import { Memo } from "./files/folder";
import { type Inventory, takeInventory } from "./files/inventory";
import { partOf, partsOf, type Where } from "./files/parts";
import { type ReadingOptions, readAll, type Tables } from "./files/read-all";
import { type Survey, survey } from "./files/survey";
import { copiesIn, interpret, type LoadRequest, refusedRun, type Source } from "./interpret";
import { takeStock } from "./videos/find";

export type LoadOptions = ReadingOptions & LoadRequest;

/** A run's files, which can be read under one mapping after another. Their tables are parsed once. */
export class RunLoader {
  private readonly memo = new Memo();
  private readonly downloads = new Map<string, Blob>();
  private all: Tables | undefined;
  private distinct: Tables | undefined;

  constructor(
    private readonly files: SourceFile[],
    private readonly options: ReadingOptions = {},
    /** Videos that a study keeps beside its runs, by their paths from this one. */
    private readonly nearby: SourceFile[] = [],
  ) {}

  /** Throws a Refusal, which `refusedOf` turns into plain data with its question. */
  async load(request: LoadRequest = {}): Promise<Run> {
    const { where, onProgress = this.options.onProgress } = request;
    const surveyed = await this.asking(request, () => this.survey(request.manifest));
    return inSpiteOfEdits(
      surveyed.protocolFile,
      surveyed.saved.protocolDigest ?? request.cited,
      async (protocolFile) => {
        const inventory = await this.asking(request, () => this.inventory({ ...surveyed, protocolFile }, request));
        const source = await this.read(inventory, { ...this.options, onProgress });
        return interpret(where ? { ...source, tables: partOf(source.tables, where) } : source, request);
      },
    );
  }

  /** Each combination of values that these columns have, for `where`. */
  async parts(columns: string[]): Promise<Where[]> {
    const inventory = await this.asking({}, async () => this.inventory(await this.survey(), {}));
    return partsOf((await this.read(inventory, this.options)).tables, columns);
  }

  private survey(edited?: Manifest): Promise<Survey> {
    return survey(this.files, edited, this.memo, this.options.mapping);
  }

  private inventory(surveyed: Survey, { calibrating = false }: LoadRequest): Promise<Inventory> {
    const fetch = async (url: string): Promise<Blob> => {
      this.downloads.set(url, this.downloads.get(url) ?? (await download(url)));
      return this.downloads.get(url) as Blob;
    };
    return takeInventory(surveyed, this.memo, fetch, calibrating);
  }

  /** Turns a doubt about the files into a question. */
  private async asking<T>({ manifest = { format: RUN_FORMAT } }: LoadRequest, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Doubt)) throw error;
      throw refusedRun(
        error,
        { manifest, tables: [], hosted: [], passedOver: [], roles: {}, monitors: [], padding: 0 },
        manifest,
      );
    }
  }

  private async read(inventory: Inventory, options: ReadingOptions): Promise<Source> {
    this.all = await readAll(inventory, options, this.all);
    const stock = await takeStock(inventory, this.nearby, this.memo);
    const lists = await Promise.all(inventory.exclusions.map((file) => readDeclarations(file, inventory.manifest)));
    const whole = { inventory, tables: this.all, copies: new Map<string, string>(), stock, declarations: lists.flat() };
    const copies = inventory.logs.length > 1 ? copiesIn(whole) : whole.copies;
    if (copies.size === 0) return whole;
    const logs = inventory.logs.filter(({ path }) => !copies.has(path));
    this.distinct = await readAll({ ...inventory, logs }, options, this.distinct ?? this.all);
    return { ...whole, tables: this.distinct, copies };
  }
}

export const loadRun = (files: SourceFile[], options: LoadOptions = {}): Promise<Run> =>
  new RunLoader(files, options).load(options);
