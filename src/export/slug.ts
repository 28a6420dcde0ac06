/** A name that is safe for a file and in a URL on every system. */
export function slug(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["run"];
  return words.join("-").slice(0, 60).replace(/-$/, "");
}
