// What `import "timertrap"` gives in Node.
import { runOn } from "../library/platform";
import { readPaths, studyPaths, withReading } from "./read-paths";
import { readApp } from "./site";

runOn({ readPaths: (paths) => readPaths(studyPaths(paths)), withReading, readApp });

export * from "../library/index";
