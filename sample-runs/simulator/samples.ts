import type { SampleFolder } from "../catalogue";
import { arm } from "./arm/sample";
import { drift } from "./drift";
import type { RunTexts } from "./files";
import { registered } from "./registered";
import { seeds } from "./seeds";
import { tabletop } from "./tabletop";

export const ARM_SEED = 3;

export const SIMULATORS: Record<SampleFolder, () => RunTexts | Promise<RunTexts>> = {
  tabletop: () => tabletop(1),
  drift: () => drift(2),
  arm: () => arm(ARM_SEED).texts,
  registered: () => registered(4),
  seeds: () => seeds(5),
};
