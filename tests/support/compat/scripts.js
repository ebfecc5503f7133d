// The syntax and the APIs that scripts use.
import { parseSync, transformSync, Visitor } from "rolldown/utils";
import { isIdentifier } from "typescript/ast/is";
import { API } from "typescript/sync";
import { isKnownFeature } from "./data.js";

/** Oxc's names for MDN's browser ids. */
const OXC_ENGINES = { chrome: "chrome", firefox: "firefox", safari: "safari", safari_ios: "ios" };

/** Whether Oxc would have to lower any syntax of `code` for `minVersions`. */
export function hasUnsupportedSyntax(code, minVersions) {
  const targets = Object.entries(minVersions).map(([browser, version]) => OXC_ENGINES[browser] + version);
  const [original, lowered] = ["esnext", targets].map((target) => transformSync("file.mjs", code, { target }));
  return lowered.errors.length > 0 || lowered.code !== original.code;
}

/** The string literals of `code` that are style sheets. */
export function listStyleSheets(code) {
  const texts = [];
  const visitor = new Visitor({
    Literal: ({ value }) => texts.push(value),
    TemplateElement: ({ value }) => texts.push(value.cooked),
  });
  visitor.visit(parseSync("file.mjs", code).program);
  return texts.filter((text) => typeof text === "string" && /\{[\w-]+:.*\}$/s.test(text));
}

/** The features that `name` may be as a member of the interface or namespace `owner`, or as a global. */
function listCandidates(owner, name) {
  if (!owner) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  if (owner === "WebAssembly") return [`webassembly.api.${name}`, `webassembly.api.${name}_static`];
  const builtin = owner.replace(/^Readonly|Constructor$|(?<=Iterator)Object/g, "");
  const typedArray = builtin.replace(/^\w+\d+(Clamped)?Array$/, "TypedArray");
  const builtins = [builtin, typedArray, `Intl.${builtin}`].map((parent) => `javascript.builtins.${parent}.${name}`);
  return [`api.${owner}.${name}`, ...builtins];
}

/** The feature that a symbol of TypeScript's own libraries declares. */
function findFeature(symbol, checker) {
  if (!symbol.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return undefined;
  const owner = symbol.getParent()?.name;
  // The documentation links to MDN, which tells the interface of a static member or of a mixin's member.
  const link = /developer\.mozilla\.org\/docs\/Web\/API\/([\w/]+)/.exec(symbol.getDocumentationComment(checker));
  const linked = link ? [`api.${link[1].replaceAll("/", ".")}`] : [];
  return [...linked, ...listCandidates(owner, symbol.name)].find(isKnownFeature);
}

/** Maps each web API and JavaScript built-in that the files at `paths` use to one such path. Types identify members. */
export function findScriptFeatures(paths) {
  const api = new API();
  try {
    const options = { allowJs: true, noEmit: true, types: [], lib: ["lib.esnext.d.ts", "lib.dom.d.ts"] };
    const program = api.createProgram(paths, options);
    const { checker } = program.getProject();
    const pathsBySymbol = new Map();
    for (const path of paths) {
      const identifiers = [];
      const collect = (node) => void (isIdentifier(node) ? identifiers.push(node) : node.forEachChild(collect));
      collect(program.getSourceFile(path));
      for (const symbol of checker.getSymbolAtLocation(identifiers)) if (symbol) pathsBySymbol.set(symbol, path);
    }
    const features = new Map([...pathsBySymbol].map(([symbol, path]) => [findFeature(symbol, checker), path]));
    features.delete(undefined);
    return features;
  } finally {
    api.close();
  }
}
