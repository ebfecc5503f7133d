import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getButton, getState, pressKeys, reloadPage, startGame, useBrowser } from "../support/browser.js";
import { createNextBuild, waitForServiceWorker } from "../support/deployment.js";
import { DIST } from "../support/serve.js";

const fixture = useBrowser();

test("the full page installs, and plays with its host gone", async () => {
  const site = await fixture.serve(DIST, { base: "/games/" });
  const page = await fixture.open({ url: site.url, serviceWorkers: "allow" });
  await waitForServiceWorker(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  site.close();
  await reloadPage(page);
  await getButton(page, "Settings").click();
  await getButton(page, "Back").click();
  await startGame(page);
  await pressKeys(page, "Space");
  assert.ok((await getState(page)).score > 0);
});

test("a new build over an installed one is there by the next visit", async (t) => {
  const site = await fixture.serve(DIST, { headers: () => ({ "cache-control": "max-age=3600" }) });
  const first = await fixture.open({ url: site.url, serviceWorkers: "allow" });
  await waitForServiceWorker(first);
  site.folder = createNextBuild(t);
  const second = await fixture.open({ url: site.url, context: first.context() });
  await getButton(second, "Pick").waitFor();
  await getButton(first, "Settings").click();
  await getButton(first, "Back").waitFor();
});

test("a host's error status does not replace the cached game", async () => {
  const site = await fixture.serve();
  const page = await fixture.open({ url: site.url, serviceWorkers: "allow" });
  await waitForServiceWorker(page);
  site.folder = "/nowhere";
  await reloadPage(page);
  await getButton(page, "Play").waitFor();
});

test("a failed install does not evict the build that an open tab is running", async (t) => {
  const site = await fixture.serve(DIST, { headers: () => ({ "cache-control": "no-store" }) });
  const page = await fixture.open({ url: site.url, serviceWorkers: "allow" });
  await waitForServiceWorker(page);
  /** Deploys the next build as the service worker build `name`, and resolves to that worker's final state. */
  const install = (name) => {
    const source = readFileSync(join(site.folder, "sw.js"), "utf8");
    site.pages["/sw.js"] = source.replaceAll(/(?<=[`"])[0-9a-f]{10}(?=[`"])/g, name);
    return page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!/activated|redundant/.test(installing.state)) {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      }
      return installing.state;
    });
  };
  site.folder = createNextBuild(t);
  site.pages["/icon-512.png"] = null;
  assert.equal(await install("incomplete"), "redundant");
  delete site.pages["/icon-512.png"];
  assert.equal(await install("complete"), "activated");

  assert.equal((await page.evaluate(() => caches.keys())).length, 2);
  await getButton(page, "Settings").click();
  await getButton(page, "Back").waitFor();
});
