const SLICE_MS = 12;

/** Like `map`, but pauses now and then, so that on a huge run the worker still answers a slider in the meantime. */
export async function mapInSlices<Item, Result>(items: Item[], compute: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = [];
  let resumed = performance.now();
  for (const item of items) {
    results.push(compute(item));
    if (performance.now() - resumed < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    resumed = performance.now();
  }
  return results;
}
