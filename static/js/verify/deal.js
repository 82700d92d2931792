/** The deal that follows from a seed and the players' values. docs/fairness.md has it in words. */

import { sha256 } from "./sha256.js";

/** @typedef {{hands: string[][], wall: string[], dice: number[][]}} Deal */

const TILES = [..."msp"].flatMap((suit) => [..."123456789"].map((rank) => rank + suit));
/** Where the side that the larger die picks starts, from a die of 1. */
const SIDES = [0, 82, 54, 28, 0, 82];
const ROLLS = 17;

/**
 * @param {string} seed
 * @param {string[]} values
 * @param {number} dealer
 * @returns {Deal}
 */
export function dealFrom(seed, values, dealer) {
  const stream = bytes([seed, ...values].join(":"));
  const below = (/** @type {number} */ limit) => {
    let byte;
    do byte = stream.next().value;
    while (byte >= 256 - (256 % limit));
    return byte % limit;
  };
  const ring = TILES.flatMap((tile) => [tile, tile, tile, tile]);
  for (let last = ring.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [ring[last], ring[other]] = [ring[other], ring[last]];
  }
  const [roll, ...dice] = Array.from({ length: ROLLS }, () => [below(6) + 1, below(6) + 1]);
  const opening = SIDES[Math.max(...roll) - 1] + 2 * Math.min(...roll);
  const wall = [...ring.slice(opening), ...ring.slice(0, opening)];
  /** @type {string[][]} */
  const hands = values.map(() => []);
  for (const taken of [4, 4, 4, 1]) {
    for (const turn of hands.keys()) {
      hands[(dealer + turn) % hands.length].push(...wall.splice(0, taken));
    }
  }
  hands[dealer].push(...wall.splice(0, 1));
  return { hands: hands.map(sorted), wall, dice };
}

/**
 * Tiles as a record writes them, such as `123m55p`.
 * @param {string} text
 */
export function parseTiles(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const groups = [...plain.matchAll(/([^msp]+)([msp]?)/g)];
  return groups.flatMap(([, ranks, suit]) => [...ranks].map((rank) => rank + suit));
}

/** @param {string[]} tiles */
export function sorted(tiles) {
  return [...tiles].sort((one, other) => TILES.indexOf(one) - TILES.indexOf(other));
}

/**
 * @param {string} key
 * @returns {Generator<number, never>}
 */
function* bytes(key) {
  for (let block = 0; ; block++) yield* sha256(`${key}:${block}`);
}
