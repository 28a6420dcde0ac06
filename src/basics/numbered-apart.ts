/** A name that is taken gets a number: by default a, a-2, a-3. */
export function numberedApart(names: string[], numbered = (name: string, copy: number) => `${name}-${copy}`): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = numbered(wanted, copy);
    taken.add(name);
    return name;
  });
}
