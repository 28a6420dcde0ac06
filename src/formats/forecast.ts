import { checkLimit } from "./limits";

/** So much of a file is a fair sample of the rest. */
const SAMPLE_BYTES = 2 ** 25;
/** Rows may grow longer further on, so only a file that is on course for well past a limit is refused early. */
const MARGIN = 1.5;

/** Tells from the start of a text file that it will pass a limit, long before the reading gets there. */
export class Forecast {
  private readonly seen = { stored: 0, unpacked: 0, parsed: 0, rows: 0, values: 0 };

  constructor(private readonly size: number) {}

  add(amounts: Partial<Forecast["seen"]>): void {
    for (const [key, amount] of Object.entries(amounts)) this.seen[key as keyof Forecast["seen"]] += amount;
  }

  check(): void {
    const { stored, unpacked, parsed, rows, values } = this.seen;
    if (parsed < SAMPLE_BYTES) return;
    const bytes = (unpacked * this.size) / stored / MARGIN;
    checkLimit("bytes", bytes);
    checkLimit("rows", (rows * bytes) / parsed);
    checkLimit("values", (values * bytes) / parsed);
  }
}
