export const clamp = (value: number, [low, high]: [number, number]): number => Math.min(high, Math.max(low, value));
