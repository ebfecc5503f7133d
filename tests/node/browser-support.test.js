// Checks the build against the minimum browser versions in docs/embedding.md.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { listLackingBrowsers } from "../support/compat/data.js";
import { findScriptFeatures, hasUnsupportedSyntax, listStyleSheets } from "../support/compat/scripts.js";
import { findStyleFeatures } from "../support/compat/styles.js";
import { validateWasm } from "../support/compat/wasm.js";
import { DIST } from "../support/serve.js";

/** The features that a supported browser may lack, each with what the game does there. */
const OPTIONAL_FEATURES = {
  "api.CloseWatcher": "Android's Back leaves the page",
  "api.Navigator.canShare": "a room's link is copied",
  "api.Navigator.share": "a room's link is copied",
  "api.Navigator.vibrate": "there are no haptics",
  "javascript.builtins.Symbol.dispose": "free() releases a Game",
  "css.properties.-webkit-tap-highlight-color": "there is no highlight to remove",
  "css.properties.-webkit-touch-callout": "there is no callout to remove",
  "css.properties.contain-intrinsic-size": "min-width sizes the element in a shrink-to-fit parent",
  "css.properties.cursor": "iOS has no cursor",
  "css.properties.scrollbar-width": "scrollbars have their default width",
  "css.properties.text-wrap": "lines are not balanced",
  "css.properties.user-select": "-webkit-user-select applies",
};

const readText = (path) => readFileSync(path, "utf8");
const resolvePath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const listFiles = (directory, pattern) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(directory, name));

function readMinVersions() {
  const manual = readText(resolvePath("docs/embedding.md"));
  const rowNames = { chrome: "Chrome and Edge", firefox: "Firefox", safari: "Safari", safari_ios: "on iOS" };
  const readVersion = (rowName) => new RegExp(`${rowName} +\\| ([\\d.]+) +\\|`).exec(manual)[1];
  return Object.fromEntries(Object.entries(rowNames).map(([browser, rowName]) => [browser, readVersion(rowName)]));
}

const MIN_VERSIONS = readMinVersions();
const scriptPaths = listFiles(DIST, /\.m?js$/);

const isOptional = (feature) => Object.keys(OPTIONAL_FEATURES).some((name) => `${feature}.`.startsWith(`${name}.`));
const isUnsupported = (feature) => !isOptional(feature) && listLackingBrowsers(feature, MIN_VERSIONS).length > 0;
const describeFailure = (feature) => `${feature} is missing in ${listLackingBrowsers(feature, MIN_VERSIONS)}`;
const findUnsupportedStyles = (code) => listStyleSheets(code).flatMap(findStyleFeatures).filter(isUnsupported);

function writeTemporaryFile(t, name, text) {
  const directory = mkdtempSync(join(tmpdir(), "windfall-"));
  t.after(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

test("the build has no syntax that a supported browser lacks", () => {
  assert.deepEqual(
    scriptPaths.filter((path) => hasUnsupportedSyntax(readText(path), MIN_VERSIONS)),
    [],
  );
});

test("the build uses no API that a supported browser lacks", () => {
  // The build includes the dependencies, but only the sources have the types that identify every member.
  const features = findScriptFeatures([...scriptPaths, ...listFiles(resolvePath("web/src"), /\.ts$/)]);
  assert.ok(features.has("api.Element.attachShadow"));
  const failures = [...features].filter(([feature]) => isUnsupported(feature));
  assert.deepEqual(
    failures.map(([feature, path]) => `${path}: ${describeFailure(feature)}`),
    [],
  );
});

test("the build uses no CSS that a supported browser lacks", () => {
  const pageStyles = /<style>(.*?)<\/style>/s.exec(readText(join(DIST, "index.html")))[1];
  const sheets = [pageStyles, ...scriptPaths.map(readText).flatMap(listStyleSheets)];
  const features = new Set(sheets.flatMap(findStyleFeatures));
  assert.ok(features.has("css.at-rules.container"));
  assert.deepEqual([...features].filter(isUnsupported).map(describeFailure), []);
});

test("the build uses no WebAssembly feature that a supported browser lacks", () => {
  const paths = listFiles(DIST, /\.wasm$/);
  assert.ok(paths.length > 0);
  for (const path of paths) assert.equal(validateWasm(path, MIN_VERSIONS), undefined, path);
});

test("newer syntax fails the check", () => {
  for (const code of ["{ using file = open(); }", "text.match(/[\\p{L}--a]/v);"]) {
    assert.ok(hasUnsupportedSyntax(code, MIN_VERSIONS), code);
  }
});

test("newer APIs fail the check", (t) => {
  const statements = {
    "api.URL.canParse_static": 'URL.canParse("a")',
    "api.AbortSignal.any_static": "AbortSignal.any([])",
    "api.Element.checkVisibility": "document.body.checkVisibility()",
    "api.Window.requestIdleCallback": "requestIdleCallback(() => {})",
    "javascript.builtins.Promise.withResolvers": "Promise.withResolvers()",
    "javascript.builtins.Set.union": "new Set().union(new Set())",
    "javascript.builtins.Iterator.toArray": "new Map().keys().toArray()",
    "javascript.builtins.Intl.DurationFormat": "new Intl.DurationFormat()",
    "javascript.builtins.Uint8Array.toBase64": "new Uint8Array().toBase64()",
  };
  const path = writeTemporaryFile(t, "script.js", Object.values(statements).join(";"));
  assert.deepEqual([...findScriptFeatures([path]).keys()].filter(isUnsupported), Object.keys(statements));
});

test("newer CSS fails the check", () => {
  const sheets = {
    "css.properties.field-sizing": "a{field-sizing:content}",
    "css.properties.text-transform.math-auto": "a{text-transform:math-auto}",
    "css.selectors.popover-open": "a:popover-open{top:0}",
    "css.selectors.nesting": "a{top:0;& b{top:0}}",
    "css.at-rules.starting-style": "@starting-style{a{top:0}}",
    "css.types.color.light-dark": "a{--text:light-dark(red,blue)}",
    "css.types.length.rcap": "a{top:1rcap}",
  };
  for (const [feature, css] of Object.entries(sheets)) {
    assert.equal(findUnsupportedStyles(`export default "${css}"`)[0], feature);
  }
});

test("a newer WebAssembly feature fails the check", (t) => {
  const path = writeTemporaryFile(t, "module.wat", "(module (func $loop (return_call $loop)))");
  assert.match(validateWasm(path, MIN_VERSIONS), /tail-call/);
});
