import "./no-eval";
import { expose } from "comlink";
import { createApi } from "./api";
import { isHelper, serveJobs, startPool } from "./pool";

// The one-file export has no script address to start helpers from.
const standalone = import.meta.env.MODE === "standalone";

if (isHelper()) serveJobs();
else expose(createApi(standalone ? undefined : startPool()));
