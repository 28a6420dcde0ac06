import { type Batch, BatchBuilder, countOf } from "./batch";
import type { Decoder, Task } from "./decoder";
import { RecordFinder } from "./json-groups";
import { checkSize, findFault, toStrictJson } from "./json-text";
import { endsInTornEpisode, LOG_FORMAT, logFormatOf } from "./log-mark";
import { RecordWriter } from "./records";

function parse(text: string, line: number, batch: BatchBuilder): unknown {
  checkSize(text);
  try {
    return JSON.parse(text);
  } catch {
    const { at, message, remedy } = findFault(text);
    batch.refuse(line + countOf("\n", text.slice(0, at)), message, remedy);
    return null;
  }
}

/** One JSON document, whose places are records, or JSON Lines, whose places are lines. */
function read({ pieces: [bytes], plan }: Task<null>, byLine: boolean): Batch {
  const batch = new BatchBuilder(plan, []);
  const writer = new RecordWriter(batch);
  let line = 0;
  const finder = new RecordFinder(batch.probe, (record) =>
    writer.addRecord(batch.addRow(byLine ? line : batch.rows), record),
  );
  const text = toStrictJson(batch.decode(bytes));
  const documents = byLine ? text.split("\n") : [text];
  if (byLine && endsInTornEpisode(documents)) documents[documents.length - 1] = "";
  for (const document of documents) {
    const format = logFormatOf(document);
    if (format > LOG_FORMAT) {
      const message = `It is in format ${format}, and this version of timertrap reads up to format ${LOG_FORMAT}.`;
      batch.refuse(line, message, "Open it with a newer timertrap.");
    } else if (document.trim() !== "") finder.walk(parse(document, line, batch));
    line++;
    if (batch.isHopeless) break;
  }
  return batch.finish(byLine ? line - 1 : batch.rows);
}

const decoderFor = (byLine: boolean): Decoder<null> => ({
  async *cut(content) {
    let batch = 0;
    for await (const bytes of content.chunks((text) => (byLine ? text.lastIndexOf(10) + 1 : 0))) {
      yield { batch: batch++, pieces: [bytes], cost: bytes.length, detail: null };
    }
  },
  read: (task) => read(task, byLine),
});

export const json = decoderFor(false);
export const jsonLines = decoderFor(true);
