import { counted, formatCount } from "../formats/counts";

/** Null with no claim. */
export function describeClaims(claims: { reproduces: boolean }[]): string | null {
  if (claims.length === 0) return null;
  const held = claims.filter(({ reproduces }) => reproduces).length;
  return `${held === claims.length ? "✓" : "✗"} Reproduced: ${formatCount(held)} of ${counted(claims.length, "published figure")}.`;
}
