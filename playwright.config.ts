import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium";

const port = Number(process.env.PORT ?? 4173);

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "line",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { baseURL: `http://localhost:${port}`, viewport: { width: 1280, height: 800 }, launchOptions: launchOptions() },
  webServer: { command: `npm run -s vite -- preview --port ${port} --strictPort`, port },
});
