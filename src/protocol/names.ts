import { listSome, unique } from "../basics/arrays";
import { quote } from "../formats/refusal";

export const someNames = (names: string[]): string => listSome(names.map(quote), 5);

/** The planned names that are not found, and those found that are not planned. With no plan there are neither. */
export function unplanned(planned: string[] | undefined, found: string[]): { missing: string[]; extra: string[] } {
  const [plan, has] = [new Set(planned ?? found), new Set(found)];
  return {
    missing: [...plan].filter((name) => !has.has(name)),
    extra: unique(found).filter((name) => !plan.has(name)),
  };
}
