export const timeLabel = (label: string, unit: string | null | undefined): string =>
  unit ? `${label} (${unit})` : label;
