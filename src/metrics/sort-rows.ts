/** A sorted list without the `gone` values and with the `come` ones, which are as many, and sorted too. */
function exchanged(sorted: Float64Array, gone: Float64Array, come: Float64Array, into: Float64Array): Float64Array {
  let [g, c, at] = [0, 0, 0];
  for (let i = 0; i < sorted.length; i++) {
    const value = sorted[i];
    if (g < gone.length && value === gone[g]) g++;
    else {
      while (c < come.length && come[c] < value) into[at++] = come[c++];
      into[at++] = value;
    }
  }
  into.set(come.subarray(c), at);
  return into;
}

/** Sorts each row in place. It is fast where a row differs from the one before in few places. No value may be NaN. */
export function sortRows(rows: Float64Array[]): Float64Array[] {
  const { length } = rows[0];
  const [before, gone, come] = [rows[0].slice(), new Float64Array(length), new Float64Array(length)];
  rows[0].sort();
  for (let k = 1; k < rows.length; k++) {
    const row = rows[k];
    let moved = 0;
    for (let i = 0; i < length; i++) {
      if (row[i] === before[i]) continue;
      gone[moved] = before[i];
      come[moved++] = before[i] = row[i];
    }
    if (moved > length / 2) row.sort();
    else exchanged(rows[k - 1], gone.subarray(0, moved).sort(), come.subarray(0, moved).sort(), row);
  }
  return rows;
}
