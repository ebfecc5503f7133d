/** Finishes index.html. */

const SCRIPT_TAG = /<script [^>]*src="?windfall\.js[^>]*><\/script>/;
const COMMENTS_AND_TRUNK_LINKS = /<!--.*?-->|<link data-trunk.*?>|^\s*\/[/*].*/gm;

/** Preloads the wasm and the app's chunk, so that they download together with the script that asks for them. */
export function addScriptTags(html: string, paths: { wasm: string; app: string; script: string }): string {
  if (!SCRIPT_TAG.test(html)) throw new Error("index.html does not load windfall.js");
  const tags = [
    `<script defer src="${paths.script}"></script>`,
    `<link rel=modulepreload href=${paths.app}>`,
    `<link rel=preload as=fetch crossorigin href=${paths.wasm}>`,
  ];
  return html.replace(SCRIPT_TAG, tags.join(""));
}

/** Only for a release build: the reload script that `trunk serve` adds needs its line breaks. */
export function minifyPage(html: string): string {
  return html.replace(COMMENTS_AND_TRUNK_LINKS, "").replace(/\n\s*/g, "");
}
