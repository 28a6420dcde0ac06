import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{src,sample-runs,build}/**/*.test.{ts,tsx}"], testTimeout: 120_000 },
});
