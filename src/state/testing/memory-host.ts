import type { WorkerPort } from "../../worker/engine";
import type { Host } from "../store";

/** A host with a history and a storage of its own. It records each question, and answers with `agrees`. */
export function memoryHost(startWorker: () => WorkerPort, items = new Map<string, string>()) {
  const entries = [""];
  const questions: string[] = [];
  let at = 0;
  let onMove = (_visited: boolean): void => {};
  const host: Host & { agrees: boolean } = {
    agrees: true,
    startWorker,
    confirm: (question) => questions.push(question) > 0 && host.agrees,
    history: {
      base: () => "http://localhost/",
      read: () => entries[at],
      write: (fragment, how) =>
        void entries.splice(how === "push" ? ++at : at, how === "push" ? Infinity : 1, fragment),
      listen(listener) {
        onMove = listener;
        return () => {};
      },
    },
    storage: {
      read: () => [...items].map(([name, text]) => ({ name, text })),
      write: (name, text) => Boolean(text === null ? items.delete(name) || true : items.set(name, text)),
    },
  };
  const back = (): void => {
    at--;
    onMove(true);
  };
  const paste = (fragment: string): void => {
    host.history.write(fragment, "push");
    onMove(false);
  };
  return Object.assign(host, { entries, questions, items, back, paste });
}
