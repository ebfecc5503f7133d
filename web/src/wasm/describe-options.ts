import { Game, type GameOptions, type Summary } from "./index";

/** The summary of a new game with `options`, and its score table if it sets records. Invalid options throw. */
export function describeOptions(options: GameOptions): Summary & { table: string | undefined } {
  const game = new Game(options);
  const description = { ...game.summary(), table: game.getTableName() };
  game.free();
  return description;
}
