import { spawn } from "node:child_process";
import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** WebKitGTK on a screen of its own, by plain WebDriver, which neither Playwright nor Puppeteer speaks. */
export async function withWebKit(port, work) {
  // In a group of its own, so that the screen and the browser end with it.
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  try {
    await expect(() => call("GET", "/status")).toPass({ timeout: 30_000 });
    const { sessionId, capabilities } = await call("POST", "/session", { capabilities: {} });
    const post = (path, body) => call("POST", `/session/${sessionId}${path}`, body);
    await post("/window/rect", { width: 1280, height: 900 });
    const find = async (selector) => (await post("/element", { using: "css selector", value: selector }))[ELEMENT];
    await work({
      version: capabilities.browserVersion,
      goto: (url) => post("/url", { url }),
      evaluate: (read, ...args) => post("/execute/sync", { script: `return (${read})(...arguments)`, args }),
      chooseFile: async (selector, path) => post(`/element/${await find(selector)}/value`, { text: path }),
    });
    await call("DELETE", `/session/${sessionId}`);
  } finally {
    process.kill(-driver.pid);
  }
}
