import { type BatchBuilder, PREVIEW_ITEMS, PREVIEW_ROWS } from "./batch";
import type { ColumnBuilder } from "./column-builder";
import { checkLimit } from "./limits";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

export const isObjectList = (value: unknown): value is JsonObject[] => Array.isArray(value) && isObject(value[0]);

/** A place in the tree of keys. It saves building `parent/child` anew for every value. */
class Field {
  private readonly children = new Map<string, Field>();
  private builder: ColumnBuilder | undefined;
  /** The row whose list of steps it last took part in, and where that list starts. */
  row = -1;
  firstItem = 0;

  constructor(
    private readonly batch: BatchBuilder,
    readonly name: string,
    private readonly depth: number,
  ) {
    checkLimit("nesting", depth);
  }

  child(key: string): Field {
    let child = this.children.get(key);
    if (!child) {
      child = new Field(this.batch, this.depth === 0 ? key : `${this.name}/${key}`, this.depth + 1);
      this.children.set(key, child);
    }
    return child;
  }

  get column(): ColumnBuilder {
    this.builder ??= this.batch.column(this.name);
    return this.builder;
  }
}

function checkNesting(list: unknown): void {
  for (let depth = 0, inner = list; Array.isArray(inner); inner = inner[0]) checkLimit("nesting", ++depth);
}

/** Writes records as rows. Nested objects flatten, and a list of steps becomes a list per field. */
export class RecordWriter {
  private readonly root: Field;
  private readonly shown = new Map<string, unknown[]>();
  /** The record whose list is being added. */
  private record: JsonObject = {};

  /** `siblings` stands for every record where fields are added one by one: it has their keys, with a number under those that hold one. */
  constructor(
    private readonly batch: BatchBuilder,
    private readonly siblings: JsonObject = {},
  ) {
    this.root = new Field(batch, "", 0);
    batch.rules.hasOwnTime = () => this.hasOwnTime(this.record);
  }

  addRecord(row: number, record: JsonObject): void {
    for (const key in record) this.addValue(row, this.root.child(key), record[key], record);
  }

  addField(row: number, key: string, value: unknown): void {
    this.addValue(row, this.root.child(key), value, this.siblings);
  }

  private show(field: Field, row: number, index: number, value: unknown): void {
    const shown = this.shown.get(`${row} ${field.name}`) ?? [];
    shown[index] = value;
    this.shown.set(`${row} ${field.name}`, shown);
    this.batch.show(field.name, row, shown);
  }

  /** Beside another list, objects that hold no number but their time are events, whose times are not the samples'. */
  private areEvents(list: JsonObject[], record: JsonObject): boolean {
    const isScore = ([key, value]: [string, unknown]): boolean =>
      typeof value !== "string" && !this.batch.probe.is("timeOrStamp", key);
    const isAnother = (value: unknown): boolean =>
      value !== list && Array.isArray(value) && typeof value[0] !== "string";
    const hasText = Object.values(list[0]).some((value) => typeof value === "string");
    return (
      hasText &&
      Object.values(record).some(isAnother) &&
      !list.some((item) => isObject(item) && Object.entries(item).some(isScore))
    );
  }

  private hasOwnTime(record: JsonObject): boolean {
    for (const key in record) {
      if (typeof record[key] === "number" && this.batch.probe.is("time", key)) return true;
    }
    return false;
  }

  private addValue(row: number, field: Field, value: unknown, record: JsonObject): void {
    if (typeof value === "object" && value !== null) {
      if (isObject(value)) {
        for (const key in value) this.addValue(row, field.child(key), value[key], record);
        return;
      }
      if (isObjectList(value)) {
        const alarms = Object.keys(value[0]).filter((key) => this.batch.probe.is("alarm", field.child(key).name));
        for (const key of alarms)
          this.addValue(
            row,
            field.child(key),
            value.map((event) => event?.[key]),
            record,
          );
        if (alarms.length === 0 && !this.areEvents(value, record)) this.addSteps(row, field, value, record);
        return;
      }
      if ((value as unknown[]).length === 0) return;
      checkNesting(value);
      this.record = record;
    }
    field.column.add(row, value);
    if (row < PREVIEW_ROWS) this.batch.show(field.name, row, value);
  }

  /** A step's field goes by its own name, unless the record or another of its lists has that name. */
  private addSteps(row: number, list: Field, steps: unknown[], record: JsonObject): void {
    const fields = new Map<string, Field>();
    const addItem = (field: Field, index: number, value: unknown): void => {
      if (isObject(value)) {
        for (const key in value) addItem(field.child(key), index, value[key]);
        return;
      }
      if (field.row !== row) {
        field.row = row;
        field.firstItem = field.column.openList(row, steps.length);
      }
      field.column.items.add(field.firstItem + index, value);
      if (row < PREVIEW_ROWS && index <= PREVIEW_ITEMS) this.show(field, row, index, value);
    };
    for (const [index, step] of steps.entries()) {
      if (!isObject(step)) continue;
      for (const key in step) {
        let field = fields.get(key);
        if (!field) {
          const own = this.root.child(key);
          field = Object.hasOwn(record, key) || own.row === row ? list.child(key) : own;
          fields.set(key, field);
        }
        addItem(field, index, step[key]);
      }
    }
  }
}
