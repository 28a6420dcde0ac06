import { plainName } from "../formats/plan";
import type { Split } from "./episodes";

const meaning = <T>(value: T, words: string): [string, T][] => words.split(" ").map((word) => [plainName(word), value]);

const TRUTHS = new Map([...meaning(true, "true yes"), ...meaning(false, "false no")]);
const OUTCOMES = new Map([
  ...meaning(true, "success succeeded pass passed"),
  ...meaning(false, "failure failed fail timeout"),
]);
const SPLIT_WORDS = new Map([
  ...meaning<Split>("calibration", "calibration calib cal val valid validation val_seen"),
  ...meaning<Split>("test", "test eval val_unseen"),
  ...meaning<Split>("train", "train"),
]);

/** The user's own word wins, in any letter case. */
function ownMeaning<T>(word: string, own: Record<string, T> = {}): T | undefined {
  if (Object.hasOwn(own, word)) return own[word];
  return Object.entries(own).find(([key]) => key.trim().toLowerCase() === word.toLowerCase())?.[1];
}

export function truthOf(word: string): boolean | undefined {
  return /^[01](?:[.,]0*)?$/.test(word) ? word[0] === "1" : TRUTHS.get(word.toLowerCase());
}

/** What a word says in a column of the given role: "timeout" is false under success and true under failed. */
export function flagOf(word: string, role: "success" | "failed", own?: Record<string, boolean>): boolean | undefined {
  const succeeded = OUTCOMES.get(word.toLowerCase());
  const stated = succeeded === undefined ? undefined : succeeded === (role === "success");
  return ownMeaning(word, own) ?? truthOf(word) ?? stated;
}

export const splitOf = (word: string, own?: Record<string, Split>): Split | undefined =>
  ownMeaning(word, own) ?? SPLIT_WORDS.get(plainName(word));
