// Runs one export of the move generator's wasm benchmark: moves.js FILE EXPORT SIZE.
// Prints its answer, then its nanoseconds of processor time.
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

const [file, name, size] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await readFile(file));
const work = instance.exports[name];

// V8 optimises hot functions in the background, as it would during a game's first pieces.
work(5);
await setTimeout(1000);

const start = process.cpuUsage();
const answer = work(Number(size));
const { user, system } = process.cpuUsage(start);
console.log(`${answer} ${(user + system) * 1000}`);
