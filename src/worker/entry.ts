import "./no-eval";
import { expose } from "comlink";
import { createApi } from "./api";
import Helper from "./helper?worker";
import { createPool } from "./job-pool";
import { readBlobsInPage } from "./page-services";

// A page on disk has no origin.
if (self.origin === "null") readBlobsInPage();

// The one-file export has no room for the helpers' script.
if (import.meta.env.MODE === "standalone") expose(createApi());
// Helpers end with the worker that started them, and an error in one reaches the page as that worker's own.
else expose(createApi(createPool(navigator.hardwareConcurrency, () => new Helper())));
