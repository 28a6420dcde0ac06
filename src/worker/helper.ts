// The script of the workers that parse files. It holds only the readers, since each of them has to compile it.
import { serveJobsOn } from "./job-pool";

serveJobsOn();
