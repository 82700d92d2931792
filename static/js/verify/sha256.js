/** SHA-256, as FIPS 180-4 has it. Browsers withhold their own from pages served over plain HTTP. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {string} text */
export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  let state = INITIAL;
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    const block = Array.from({ length: 16 }, (_, word) => message.getInt32(offset + 4 * word));
    state = compress(state, block);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {string} text */
export function sha256Hex(text) {
  return sha256(text)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** @param {Uint8Array} bytes */
function padded(bytes) {
  const all = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  all.set(bytes);
  all[bytes.length] = 0x80;
  const message = new DataView(all.buffer);
  message.setBigUint64(all.length - 8, BigInt(8 * bytes.length));
  return message;
}

/**
 * @param {number[]} state
 * @param {number[]} w The block's 16 words, which grow into the schedule.
 */
function compress(state, w) {
  for (let t = 16; t < 64; t++) {
    const [x, y] = [w[t - 15], w[t - 2]];
    const sigma0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
    const sigma1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
    w[t] = (w[t - 16] + sigma0 + w[t - 7] + sigma1) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const first = h + sum1 + ((e & f) ^ (~e & g)) + CONSTANTS[t] + w[t];
    const second = sum0 + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}
