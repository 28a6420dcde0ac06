/** The names that each role is guessed from, best first. */
export const ROLE_NAMES = {
  episode: ["episode", "episode_id", "episode_index", "episode_idx", "ep", "rollout", "rollout_id", "trial"],
  task: ["task", "task_id", "task_name", "task_index", "task_description"],
  success: ["success", "is_success", "episode_success", "succeeded", "solved", "outcome"],
  failed: ["failed", "is_failure", "is_failure_episode"],
  time: ["time", "t", "step", "timestep", "frame", "frame_index", "timestamp"],
  duration: ["duration", "length", "steps", "num_steps", "episode_length"],
  done: ["done", "terminated", "is_terminal"],
  sampleCount: [],
  mask: [],
  onset: ["onset", "failure_onset", "onset_time", "t_failure"],
  onsetFlag: [],
  split: ["split"],
  stream: ["stream"],
  cluster: ["init_state", "init_state_id", "initial_state", "init_id"],
  monitor: ["monitor", "detector"],
} satisfies Record<string, string[]>;

export type Role = keyof typeof ROLE_NAMES;
export const ROLES = Object.keys(ROLE_NAMES) as Role[];

/** Names of the time that may just as well say when an episode was run, or how long it took. */
export const STAMP_NAMES = ["time", "timestamp"];

export const IDENTITY_ROLES = ["stream", "split", "task", "episode"] as const;

export const ROLE_QUESTIONS: Record<Role, string> = {
  episode: "Which column tells one episode from the next?",
  task: "Which column names the task?",
  success: "Which column says that an episode succeeded?",
  failed: "Which column says that an episode failed?",
  time: "Which column is the time within an episode?",
  duration: "Which column says how long an episode ran?",
  done: "Which column turns true when an episode is over?",
  sampleCount: "Which column counts an episode's real samples?",
  mask: "Which column is true on an episode's real samples?",
  onset: "Which column says when a failure began?",
  onsetFlag: "Which column turns true when a failure begins?",
  split: "Which column tells test from calibration?",
  stream: "Which column names the robot, day or seed of the rollouts?",
  cluster: "Which column names the initial state?",
  monitor: "Which column names each row's monitor?",
};
