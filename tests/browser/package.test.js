import { join } from "node:path";
import { test } from "node:test";
import { useBrowser } from "../support/browser.js";
import { assertPackageWorks, createTempDirectory, ROOT, runCommand } from "../support/consumer.js";

const fixture = useBrowser();

test("the packed tarball works in Node, in a plain page and in a Vite app, with types", async (t) => {
  const folder = createTempDirectory(t);
  const printed = await runCommand(ROOT, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder);
  await assertPackageWorks(t, fixture, join(folder, printed.trim().split("\n").at(-1)));
});
