import { checkLimit } from "./limits";
import type { PlanProbe, Question } from "./plan";
import { isObject, isObjectList, type JsonObject } from "./records";

/** The column that holds the keys of groups that stand side by side in one object. */
export const GROUP_KEY = "$key";

/** A group's lists, such as its seeds, are not its children's samples. */
function withoutLists(object: JsonObject, depth: number): JsonObject {
  checkLimit("nesting", depth);
  const entries = Object.entries(object).filter(([, value]) => !Array.isArray(value));
  return Object.fromEntries(
    entries.map(([key, value]) => [key, isObject(value) ? withoutLists(value, depth + 1) : value]),
  );
}

function holdsObjects(object: JsonObject): boolean {
  for (const key in object) if (isObject(object[key]) || isObjectList(object[key])) return true;
  return false;
}

/** Finds the records in a JSON value, however they are grouped. Children inherit their parents' fields. */
export class RecordFinder {
  constructor(
    private readonly probe: PlanProbe,
    private readonly emit: (record: JsonObject) => void,
  ) {}

  walk(value: unknown, inherited: JsonObject | null = null, depth = 0): void {
    checkLimit("nesting", depth);
    if (Array.isArray(value)) for (const item of value) this.walk(item, inherited, depth + 1);
    else if (isObject(value)) this.walkObject(depth === 0 ? this.fromPandas(value) : value, inherited, depth);
  }

  private walkObject(object: JsonObject, inherited: JsonObject | null, depth: number): void {
    const record = inherited ? { ...inherited, ...object } : object;
    if (this.isKeyedRecords(object)) {
      this.walk(Object.values(object), inherited, depth);
      return;
    }
    const groups: string[] = [];
    for (const key in object) if (this.holdsRecords(key, object[key], record, depth + 1)) groups.push(key);
    if (groups.length === 0) {
      if (!(depth > 0 && this.isEmptyGroup(record))) this.emit(record);
      return;
    }
    const fields = withoutLists(
      Object.fromEntries(Object.entries(record).filter(([key]) => !groups.includes(key))),
      depth,
    );
    for (const key of groups) {
      const path = fields[GROUP_KEY] === undefined ? key : `${fields[GROUP_KEY]} / ${key}`;
      this.walk(object[key], groups.length > 1 ? { ...fields, [GROUP_KEY]: path } : fields, depth + 1);
    }
  }

  private has(object: JsonObject, question: Question): boolean {
    for (const key in object) if (typeof object[key] !== "object" && this.probe.is(question, key)) return true;
    return false;
  }

  private isEpisode(object: JsonObject): boolean {
    return this.has(object, "episodeOrOutcome");
  }

  private isEmptyGroup(record: JsonObject): boolean {
    const lists = Object.values(record).filter(Array.isArray);
    if (lists.length !== 1 || lists[0].length > 0) return false;
    return !this.isEpisode(record) && !this.has(record, "timeOrStamp");
  }

  /** Such as { "ep0": { "success": true }, "ep1": { "success": false } }. */
  private isKeyedRecords(object: JsonObject): boolean {
    let count = 0;
    for (const key in object) {
      const value = object[key];
      if (!isObject(value)) return false;
      if (this.isEpisode(value)) count++;
    }
    return count > 1 && count * 2 > Object.keys(object).length;
  }

  private holdsRecords(name: string, value: unknown, parent: JsonObject, depth: number): boolean {
    if (typeof value !== "object" || value === null) return false;
    checkLimit("nesting", depth);
    if (isObjectList(value)) return !this.areSteps(name, value[0], parent);
    if (!isObject(value) || !holdsObjects(value) || this.isEpisode(parent)) return false;
    if (this.isKeyedRecords(value)) return true;
    for (const key in value) if (this.holdsRecords(key, value[key], parent, depth + 1)) return true;
    return false;
  }

  private areSteps(name: string, child: JsonObject, parent: JsonObject): boolean {
    const childHas = (question: Question): boolean => this.has(child, question);
    if (childHas("episode") || (childHas("outcome") && childHas("length"))) return false;
    if (childHas("time")) return true;
    const values = Object.values(child);
    if (values.some(isObjectList)) return false;
    if (this.isEpisode(parent)) return !(childHas("id") && values.some(Array.isArray));
    if (childHas("stamp") && !childHas("outcome")) return true;
    if (/^(?:steps|samples|frames|timesteps)$/i.test(name)) return true;
    return !values.some(Array.isArray) && (childHas("stamp") || !childHas("outcome"));
  }

  /** DataFrame.to_json writes an object per column by default, and columns beside data with orient="split". */
  private fromPandas(object: JsonObject): JsonObject {
    const { columns, data } = object;
    if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0])) {
      checkLimit("columns", columns.length);
      return Object.fromEntries(columns.map((name, c) => [name, data.map((row) => row?.[c])]));
    }
    for (const key in object) if (!isObject(object[key])) return object;
    const entries = Object.entries(object) as [string, JsonObject][];
    const isIndexed = ([key, cells]: [string, JsonObject]): boolean =>
      this.probe.is("episodeOrOutcome", key) && /^\d+$/.test(Object.keys(cells)[0] ?? "");
    const index = Object.keys(entries.find(isIndexed)?.[1] ?? {});
    if (index.length === 0) return object;
    return Object.fromEntries(entries.map(([key, cells]) => [key, index.map((label) => cells[label])]));
  }
}
