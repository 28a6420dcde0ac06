import { expect, it } from "vitest";
import { rehearse } from "./rehearse";

it("reads its table to the end, since the page would hide a refusal of it", async () => {
  await expect(rehearse(undefined, () => true)).resolves.toBeUndefined();
});
