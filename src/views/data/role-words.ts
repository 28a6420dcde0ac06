import type { Role } from "../../run/roles";

export const ROLE_WORDS: Record<Role, { label: string; question: string }> = {
  episode: { label: "Episode", question: "Which column tells one episode from the next?" },
  task: { label: "Task", question: "Which column names the task?" },
  success: { label: "Success", question: "Which column says that an episode succeeded?" },
  time: { label: "Time", question: "Which column is the time within an episode?" },
  onset: { label: "Onset", question: "Which column says when a failure began?" },
  split: { label: "Split", question: "Which column tells test from calibration?" },
  stream: { label: "Stream", question: "Which column names the seed, robot or day?" },
  failed: { label: "Failure, in place of success", question: "Which column says that an episode failed?" },
  duration: { label: "Duration", question: "Which column says how long an episode ran?" },
  sampleCount: { label: "Number of real samples", question: "Which column counts an episode's real samples?" },
  done: { label: "Done flag", question: "Which column turns true when an episode is over?" },
  onsetFlag: { label: "Onset flag", question: "Which column turns true when a failure begins?" },
  monitor: { label: "Monitor's name, per row", question: "Which column names each row's monitor?" },
};

export const COMMON_ROLES: Role[] = ["episode", "task", "success", "time", "onset", "split", "stream"];
export const RARE_ROLES = (Object.keys(ROLE_WORDS) as Role[]).filter((role) => !COMMON_ROLES.includes(role));
