// The script of the threads that parse large files.
import { type MessagePort, parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { serveJobsOn } from "../worker/job-pool";
import { IS_DENO } from "./runtime";

serveJobsOn(IS_DENO ? undefined : nodeEndpoint(parentPort as MessagePort));
