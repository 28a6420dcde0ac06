import { nameShortener } from "../../basics/short-names";
import { createCache } from "../../metrics/cache";
import { useStore } from "../../state/context";

const LETTERS = 30;

/** A shortener sorts all names once, which every cell of a table must not do again. */
const shorteners = createCache<(name: string) => string>(1);

/** Shortens a task's name for a title, a list or a table, where it agrees with the run's others. */
export function useTaskShortener(): (name: string) => string {
  const allTasks = useStore(({ run, study }) => (run ?? study)?.allTasks) as string[];
  return shorteners(allTasks, "", () => nameShortener(allTasks, LETTERS));
}

export function TaskName({ name }: { name: string }) {
  return (
    <bdi className="nowrap" title={name}>
      {useTaskShortener()(name)}
    </bdi>
  );
}
