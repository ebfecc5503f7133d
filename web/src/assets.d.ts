/** The minified text of a style sheet. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** The URL of a WebAssembly module. */
declare module "*.wasm" {
  const url: string;
  export default url;
}

/** The URL of a worker's script. */
declare module "*.worker.ts?url" {
  const url: string;
  export default url;
}
