import { quote, Refusal } from "../formats/refusal";
import { DEFAULT_LIMITS } from "../onsets/limits";
import { type OnsetEdit, REVIEWS, SPLITS } from "../run/episodes";
import {
  DEFAULT_HOLD_OUT,
  NAMED_WINDOWS,
  type RankingWindow,
  RULES,
  SCOPES,
  type Settings,
  WEIGHTINGS,
  withThreshold,
} from "./settings";

export const WINDOW_FORMS = `${NAMED_WINDOWS.join(", ")}, fraction:F with F above 0 and up to 1, or time:T`;

/** NaN unless the text is a decimal number or an infinity. `Number` alone reads "" as 0 and "0x10" as 16. */
export function parseNumber(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

export function parseWindow(text: string): RankingWindow | null {
  const [, kind, amount = ""] = /^(fraction|time):(.*)$/.exec(text) ?? [];
  const value = parseNumber(amount);
  if (kind === "fraction") return value > 0 && value <= 1 ? `fraction:${value}` : null;
  if (kind === "time") return value >= 0 && value < Infinity ? `time:${value}` : null;
  return NAMED_WINDOWS.find((name) => name === text) ?? null;
}

const isShare = (value: number): boolean => value > 0 && value < 1;

/** Splits at the last sign, since a monitor's name may hold one and a number cannot. */
function assignment(text: string): [string, string] {
  const at = text.lastIndexOf("=");
  return at < 0 ? ["", ""] : [text.slice(0, at), text.slice(at + 1)];
}

function parseEdit(text: string): OnsetEdit | null {
  let fields: unknown;
  try {
    fields = JSON.parse(text);
  } catch {
    return null;
  }
  if (!Array.isArray(fields) || (fields.length !== 6 && (fields.length !== 7 || typeof fields[6] !== "string")))
    return null;
  const [task, episode, stream, split, review, onset, alignment] = fields;
  const named = [task, episode, stream].every((name) => typeof name === "string") && SPLITS.includes(split);
  const timed = onset === null || (Number.isFinite(onset) && onset >= 0);
  const valid = named && timed && REVIEWS.includes(review);
  return valid ? { task, episode, stream, split, review, onset, ...(alignment && { alignment }) } : null;
}

interface TextForm {
  expected: string;
  write(settings: Settings): string[];
  /** The change that the text makes, or null if it is not understood. */
  read(text: string, settings: Settings): Partial<Settings> | null;
}

function choice(key: "weighting" | "rule" | "scope", options: readonly string[]): TextForm {
  return {
    expected: `one of ${options.join(", ")}`,
    write: (settings) => [settings[key]],
    read: (text) => (options.includes(text) ? { [key]: text } : null),
  };
}

function filter(key: "tasks" | "streams"): TextForm {
  return {
    expected: "a name",
    write: (settings) => settings[key],
    read: (text, settings) => (settings[key].includes(text) ? {} : { [key]: [...settings[key], text] }),
  };
}

const FORMS = {
  window: {
    expected: WINDOW_FORMS,
    write: (settings) => [settings.window],
    read(text) {
      const parsed = parseWindow(text);
      return parsed && { window: parsed };
    },
  },
  weighting: choice("weighting", WEIGHTINGS),
  alpha: {
    expected: "a rate between 0 and 1, such as 0.05",
    write: ({ alpha }) => [String(alpha)],
    read: (text) => (isShare(parseNumber(text)) ? { alpha: Number(text) } : null),
  },
  rule: choice("rule", RULES),
  scope: choice("scope", SCOPES),
  "hold-out": {
    expected: "SHARE or SHARE:SEED, such as 0.5:7, or none",
    write: ({ holdOut }) => [holdOut ? `${holdOut.share}:${holdOut.seed}` : "none"],
    read(text) {
      if (text === "none") return { holdOut: null };
      const [, share = "", seed = DEFAULT_HOLD_OUT.seed] = /^([^:]+)(?::(\d+))?$/.exec(text) ?? [];
      const holdOut = { share: parseNumber(share), seed: Number(seed) };
      return isShare(holdOut.share) && Number.isSafeInteger(holdOut.seed) ? { holdOut } : null;
    },
  },
  threshold: {
    expected: "MONITOR=VALUE, such as timer=120",
    write: ({ thresholds }) => Object.entries(thresholds).map(([monitor, value]) => `${monitor}=${value}`),
    read(text, settings) {
      const [monitor, value] = assignment(text);
      return monitor && !Number.isNaN(parseNumber(value)) ? withThreshold(settings, monitor, parseNumber(value)) : null;
    },
  },
  task: filter("tasks"),
  stream: filter("streams"),
  "onset-limit": {
    expected: `LIMIT=VALUE with a positive value, where the limit is one of ${Object.keys(DEFAULT_LIMITS).join(", ")}`,
    write: ({ onsets }) => Object.entries(onsets).map(([limit, value]) => `${limit}=${value ?? "default"}`),
    read(text, { onsets }) {
      const [limit, stated] = assignment(text);
      if (limit === "hold" && stated === "default") return { onsets: { ...onsets, hold: null } };
      const value = parseNumber(stated);
      const valid = Object.hasOwn(DEFAULT_LIMITS, limit) && value > 0 && value < Infinity;
      return valid ? { onsets: { ...onsets, [limit]: value } } : null;
    },
  },
  "onset-edit": {
    expected: 'a JSON list of task, episode, stream, split, "accepted", "edited" or "video", and the onset or null',
    write: ({ onsetEdits }) =>
      onsetEdits.map((edit) =>
        JSON.stringify([
          edit.task,
          edit.episode,
          edit.stream,
          edit.split,
          edit.review,
          edit.onset,
          ...(edit.alignment ? [edit.alignment] : []),
        ]),
      ),
    read(text, { onsetEdits }) {
      const edit = parseEdit(text);
      return edit && { onsetEdits: [...onsetEdits, edit] };
    },
  },
} satisfies Record<string, TextForm>;

/** A flag's name, and a link's key. Any may be repeated. */
export type SettingKey = keyof typeof FORMS;
export const SETTING_KEYS = Object.keys(FORMS) as SettingKey[];

/** Every setting, defaults included. Reading these over `DEFAULT_SETTINGS` gives the settings back exactly. */
export function settingsToText(settings: Settings): [SettingKey, string][] {
  return SETTING_KEYS.flatMap((key) => FORMS[key].write(settings).map((text): [SettingKey, string] => [key, text]));
}

/** Applies each pair to `base` in turn. Refuses a key or a value that it does not understand. */
export function settingsFromText(pairs: Iterable<[string, string]>, base: Settings): Settings {
  let settings = base;
  for (const [key, text] of pairs) {
    if (!Object.hasOwn(FORMS, key)) {
      const remedy = `The settings are ${SETTING_KEYS.join(", ")}.`;
      throw new Refusal({ message: `There is no setting ${quote(key)}.`, remedy });
    }
    const form: TextForm = FORMS[key as SettingKey];
    const change = form.read(text, settings);
    if (!change)
      throw new Refusal({ message: `The ${key} cannot be ${quote(text)}.`, remedy: `Give ${form.expected}.` });
    settings = { ...settings, ...change };
  }
  return settings;
}
