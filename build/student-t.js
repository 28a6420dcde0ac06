// Stands in for ranjs in the builds, which would else compile all of its distributions at every start.
import Normal from "ranjs/src/dist/normal.js";
import StudentT from "ranjs/src/dist/student-t.js";

export default { dist: { Normal, StudentT } };
