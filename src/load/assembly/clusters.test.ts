import { expect, test } from "vitest";
import { csv, load } from "../../run/testing/load-files";

const clustersOf = async (rows, columns?) => [...(await load({ "a.csv": csv(rows) }, { columns })).episodes.cluster];
const BY_STATE = "task,episode,success,length,init_state | a,1,1,5,x | a,2,0,9,y | a,3,1,4,x | a,4,1,4, | b,1,1,5,x";
// Episodes are sorted by stream, task and id.
const BY_STREAM = "stream,episode,success,length | s,1,1,5 | s,2,0,9 | t,1,1,4 | t,2,0,9";

test("episodes of a task that share an initial state are one cluster", async () => {
  expect(await clustersOf(BY_STATE)).toEqual([0, 1, 0, 2, 3]);
  expect(await clustersOf(BY_STATE, { cluster: null })).toEqual([0, 1, 2, 3, 4]);
});

test("with no such column, so are those that share an id across streams, unless streams outnumber ids", async () => {
  expect(await clustersOf(BY_STREAM)).toEqual([0, 1, 0, 1]);
  expect(await clustersOf(BY_STREAM, { cluster: null })).toEqual([0, 1, 2, 3]);
  expect(new Set(await clustersOf(`${BY_STREAM} | u,1,1,3`)).size).toBe(5);
});
