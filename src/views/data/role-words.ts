import type { Role } from "../../run/roles";

export const ROLE_LABELS: Record<Role, string> = {
  episode: "Episode",
  task: "Task",
  success: "Success",
  time: "Time",
  onset: "Onset",
  split: "Split",
  stream: "Stream",
  cluster: "Initial state",
  failed: "Failure, in place of success",
  duration: "Duration",
  sampleCount: "Number of real samples",
  done: "Done flag",
  mask: "Mask of real samples",
  onsetFlag: "Onset flag",
  monitor: "Monitor's name, per row",
};

export const COMMON_ROLES: Role[] = ["episode", "task", "success", "time", "onset", "split", "stream"];
export const RARE_ROLES = (Object.keys(ROLE_LABELS) as Role[]).filter((role) => !COMMON_ROLES.includes(role));
