import { type Batch, BatchBuilder, countOf } from "./batch";
import type { Decoder, Task } from "./decoder";
import { RecordFinder } from "./json-groups";
import { toStrictJson } from "./python-json";
import { RecordWriter } from "./records";

function parse(text: string, line: number, batch: BatchBuilder): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec((error as Error).message)?.[1] ?? text.trimEnd().length);
    const at = line + countOf("\n", text.slice(0, position));
    batch.refuse(at, "This is not valid JSON.", "It may be cut off: write the file again, or mend this place.");
    return null;
  }
}

/** One JSON document, whose places are records, or JSON Lines, whose places are lines. */
function read({ bytes, plan }: Task<null>, byLine: boolean): Batch {
  const batch = new BatchBuilder(plan, []);
  const writer = new RecordWriter(batch);
  let line = 0;
  const finder = new RecordFinder(batch.probe, (record) =>
    writer.addRecord(batch.addRow(byLine ? line : batch.rows), record),
  );
  const text = toStrictJson(batch.decode(bytes));
  for (const document of byLine ? text.split("\n") : [text]) {
    if (document.trim() !== "") finder.walk(parse(document, line, batch));
    line++;
  }
  return batch.finish(byLine ? line - 1 : batch.rows);
}

const decoderFor = (byLine: boolean): Decoder<null> => ({
  async *cut(content) {
    let batch = 0;
    for await (const bytes of content.chunks((text) => (byLine ? text.lastIndexOf(10) + 1 : 0))) {
      yield { batch: batch++, bytes, cost: bytes.length, detail: null };
    }
  },
  read: (task) => read(task, byLine),
});

export const json = decoderFor(false);
export const jsonLines = decoderFor(true);
