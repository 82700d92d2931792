/** Reading the offers in a view. */

/** @import { Tile, View, You } from "./protocol.js" */

/**
 * @param {string} action Such as `pass`, `pung 5m` or `chow 4m 345m`.
 * @returns {{verb: string, tile: Tile, run: Tile[]}}
 */
export function parse(action) {
  const [verb = "", tile = "", run = ""] = action.split(" ");
  return { verb, tile, run: [...run.slice(0, -1)].map((rank) => rank + run.slice(-1)) };
}

/** @param {View} view */
export function offersIn({ you }) {
  return you?.decision?.offers ?? [];
}

/**
 * The offers behind one button. Both ways to kong share theirs.
 * @param {View} view
 * @param {string} verb
 */
export function offersTo(view, verb) {
  return offersIn(view).filter((offer) => parse(offer).verb.replace("dice_", "") === verb);
}

/**
 * The tiles in hand, from left to right.
 * @param {You} you
 */
export function held({ tiles, drawn }) {
  return drawn ? [...tiles, drawn] : tiles;
}

/**
 * The view as it will be once the server has taken `action`, as far as that is certain.
 * @param {View} view
 * @param {string} action
 */
export function anticipate(view, action) {
  const next = structuredClone(view);
  const { hand, you } = next;
  const { verb, tile } = parse(action);
  if (!you) return next;
  you.decision = null;
  if (verb !== "discard") return next;
  const tiles = held(you).sort((a, b) => sortKey(a) - sortKey(b));
  tiles.splice(tiles.indexOf(tile), 1);
  Object.assign(you, { tiles, drawn: null, waits: you.waits_after[tile] ?? [], waits_after: {} });
  Object.assign(hand, { stage: "discard", deadline: null });
  hand.players[you.seat]?.river.push(tile);
  next.events = [{ kind: "discard", seat: you.seat, tiles: [tile] }];
  return next;
}

/** @param {Tile} tile */
function sortKey(tile) {
  return 10 * "msp".indexOf(tile.charAt(1)) + Number(tile.charAt(0));
}
