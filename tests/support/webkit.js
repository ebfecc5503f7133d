// WebKitGTK over plain WebDriver, on a virtual screen.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const KEYS = { ArrowUp: "\ue013" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function openWebKit() {
  const port = await freePort();
  // WebKit's own sandbox needs namespaces that containers do not grant.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const call = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 200 && !(await call("/status", undefined, "GET").catch(() => false)); tries++)
      await sleep(100);
    const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
    return {
      goto: (url) => call(`${session}/url`, { url }),
      evaluate: (code) => call(`${session}/execute/sync`, { script: `return ${code}`, args: [] }),
      press(key) {
        const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }));
        return call(`${session}/actions`, { actions: [{ type: "key", id: "keys", actions }] });
      },
      screenshot: async () => Buffer.from(await call(`${session}/screenshot`, undefined, "GET"), "base64"),
      close: () => call(session, undefined, "DELETE").finally(() => process.kill(-driver.pid)),
    };
  } catch (error) {
    process.kill(-driver.pid);
    throw error;
  }
}
