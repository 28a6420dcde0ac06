import { config } from "zod";

// Imported before any schema is made, by the page and the worker. Otherwise zod tries out eval, which the content
// policy forbids and the browser reports.
config({ jitless: true });
