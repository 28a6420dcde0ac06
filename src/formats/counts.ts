/** 1,801 in every locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** 1 failure, 2 failures, 3 successes. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${count === 1 ? noun : `${noun}${noun.endsWith("s") ? "es" : "s"}`}`;
}
