import type { Pool } from "../formats/jobs";
import { createPool, serveJobsOn } from "./job-pool";

export type { Pool };

const HELPER = "parser";
/** The development server leaves the worker a module; the build makes it one classic script. */
const SCRIPT_TYPE = import.meta.env.DEV ? "module" : "classic";

/** The worker's script is its helpers' too, so there is one file to fetch and compile. */
export const isHelper = (): boolean => self.name === HELPER;

export const serveJobs = (): void => serveJobsOn();

/** Helpers end with the worker that started them, and an error in one reaches the page as that worker's own. */
export const startPool = (): Pool =>
  createPool(navigator.hardwareConcurrency, () => new Worker(self.location.href, { name: HELPER, type: SCRIPT_TYPE }));
