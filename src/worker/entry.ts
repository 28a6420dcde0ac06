import "./no-eval";
import { expose } from "comlink";
import { createApi } from "./api";
import { createPool, serveJobsOn } from "./job-pool";
import { readBlobsInPage } from "./page-services";

const HELPER = "parser";
/** The development server leaves the worker a module; the build makes it one classic script. */
const SCRIPT_TYPE = import.meta.env.DEV ? "module" : "classic";

/**
 * Helpers run this same script, so there is one file to fetch and compile. They end with the worker that started
 * them, and an error in one reaches the page as that worker's own.
 */
const startHelper = (): Worker => new Worker(self.location.href, { name: HELPER, type: SCRIPT_TYPE });

// A page on disk has no origin.
if (self.origin === "null") readBlobsInPage();

if (self.name === HELPER) serveJobsOn();
// The one-file export has no script address to start helpers from.
else if (import.meta.env.MODE === "standalone") expose(createApi());
else expose(createApi(createPool(navigator.hardwareConcurrency, startHelper)));
