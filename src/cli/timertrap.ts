#!/usr/bin/env node
import { isMainThread } from "node:worker_threads";

// The one script is also the threads that parse large files.
if (isMainThread) import("./main").then(({ main }) => main(process.argv.slice(2)));
else import("./pool").then(({ serveJobs }) => serveJobs());
