export * from "../../generated/windfall-wasm.js";
export { default as init } from "../../generated/windfall-wasm.js";
