// Encodes a QR code (ISO/IEC 18004: bytes, level L, versions 1 to 9). The service draws the code of
// a room's link, but a link with a token in it must not travel in a request's URL.

/** For each version: its blocks, and the data and check bytes in each. */
const VERSIONS = [
  [1, 19, 7],
  [1, 34, 10],
  [1, 55, 15],
  [1, 80, 20],
  [1, 108, 26],
  [2, 68, 18],
  [2, 78, 20],
  [2, 97, 24],
  [2, 116, 30],
];

/** @type {((x: number, y: number) => number)[]} A module is inverted where its mask gives 0. */
const MASKS = [
  (x, y) => (x + y) % 2,
  (_, y) => y % 2,
  (x) => x % 3,
  (x, y) => (x + y) % 3,
  (x, y) => (Math.floor(x / 3) + Math.floor(y / 2)) % 2,
  (x, y) => ((x * y) % 2) + ((x * y) % 3),
  (x, y) => (((x * y) % 2) + ((x * y) % 3)) % 2,
  (x, y) => (((x + y) % 2) + ((x * y) % 3)) % 2,
];

/** @param {number} length */
const upTo = (length) => Array.from({ length }, (_, index) => index);

/** Multiplies in GF(256). @param {number} a @param {number} b */
function times(a, b) {
  let product = 0;
  for (let bit = 7; bit >= 0; bit--) {
    product = (product << 1) ^ ((product >> 7) * 0x11d) ^ (((b >> bit) & 1) * a);
  }
  return product;
}

/** Reed-Solomon. @param {number[]} data @param {number} count */
function checkBytes(data, count) {
  let generator = [1];
  for (let root = 1; generator.length <= count; root = times(root, 2)) {
    generator = [...generator, 0].map((term, at) => term ^ times(generator[at - 1] ?? 0, root));
  }
  let rest = upTo(count).fill(0);
  for (const byte of data) {
    const factor = byte ^ rest[0];
    rest = rest.map((_, at) => (rest[at + 1] ?? 0) ^ times(generator[at + 1], factor));
  }
  return rest;
}

/** @param {Uint8Array} bytes @param {number[]} layout A row of VERSIONS. */
function codewords(bytes, [count, size, checks]) {
  // The mode takes four bits, so every byte after it straddles two codewords.
  const fields = [0b0100, bytes.length, ...bytes];
  const data = fields.map((field, at) => ((field << 4) & 0xff) | ((fields[at + 1] ?? 0) >> 4));
  data.push(...upTo(count * size - data.length).map((at) => (at % 2 ? 0x11 : 0xec)));
  const blocks = upTo(count).map((block) => data.slice(block * size, (block + 1) * size));
  return [blocks, blocks.map((block) => checkBytes(block, checks))].flatMap((lists) =>
    lists[0].flatMap((_, at) => lists.map((list) => list[at])),
  );
}

/** Appends BCH check bits. @param {number} value @param {number} generator @param {number} bits */
function protect(value, generator, bits) {
  let rest = value;
  for (let bit = 0; bit < bits; bit++) rest = (rest << 1) ^ ((rest >> (bits - 1)) * generator);
  return (value << bits) | rest;
}

/** Everything but the data, whose modules are left at -1. @param {number} version @param {number} mask */
function fixedPatterns(version, mask) {
  const size = 17 + 4 * version;
  const rows = upTo(size).map(() => upTo(size).fill(-1));
  /** @param {number} x @param {number} y @param {number[]} shades From the centre outwards. */
  function rings(x, y, shades) {
    for (const row of upTo(size)) {
      for (const column of upTo(size)) {
        rows[row][column] =
          shades[Math.max(Math.abs(column - x), Math.abs(row - y))] ?? rows[row][column];
      }
    }
  }
  for (const at of upTo(size)) rows[6][at] = rows[at][6] = 1 - (at % 2);
  const centres = version < 7 ? [6, size - 7] : [6, (size - 1) / 2, size - 7];
  for (const x of version > 1 ? centres : []) {
    for (const y of centres) {
      const underFinder = Math.min(x, y) === 6 && [6, size - 7].includes(Math.max(x, y));
      if (!underFinder) rings(x, y, [1, 0, 1]);
    }
  }
  const finder = [1, 1, 0, 1, 0];
  rings(3, 3, finder);
  rings(size - 4, 3, finder);
  rings(3, size - 4, finder);

  const format = protect(0b01000 | mask, 0x537, 10) ^ 0x5412;
  for (const at of upTo(15)) {
    const bit = (format >> at) & 1;
    rows[at < 6 ? at : at < 8 ? at + 1 : size - 15 + at][8] = bit;
    rows[8][at < 8 ? size - 1 - at : at === 8 ? 7 : 14 - at] = bit;
  }
  rows[size - 8][8] = 1;
  for (const at of version < 7 ? [] : upTo(18)) {
    const [far, near] = [size - 11 + (at % 3), Math.floor(at / 3)];
    rows[far][near] = rows[near][far] = (protect(version, 0x1f25, 12) >> at) & 1;
  }
  return rows;
}

/** @param {number[]} words @param {number} version @param {number} mask */
function symbol(words, version, mask) {
  const rows = fixedPatterns(version, mask);
  let placed = 0;
  for (let right = rows.length - 1, up = true; right > 0; right -= 2, up = !up) {
    if (right === 6) right = 5;
    for (const y of up ? upTo(rows.length).reverse() : upTo(rows.length)) {
      for (const x of [right, right - 1].filter((x) => rows[y][x] < 0)) {
        const bit = ((words[placed >> 3] ?? 0) >> (7 - (placed++ % 8))) & 1;
        rows[y][x] = MASKS[mask](x, y) ? bit : 1 - bit;
      }
    }
  }
  return rows;
}

/** Long runs and false finder patterns are what confuse a camera. @param {number[][]} rows */
function penalty(rows) {
  const columns = rows.map((_, x) => rows.map((row) => row[x]));
  const lines = [...rows, ...columns].map((line) => line.join("")).join(" ");
  const runs = (lines.match(/0{5,}|1{5,}/g) ?? []).reduce((sum, run) => sum + run.length - 2, 0);
  return runs + 40 * (lines.match(/00001011101|10111010000/g)?.length ?? 0);
}

/** @param {string} text @returns {number[][] | null} rows with 1 for dark; null beyond 230 bytes */
export function qrModules(text) {
  const bytes = new TextEncoder().encode(text);
  const version = VERSIONS.findIndex(([count, size]) => bytes.length + 2 <= count * size) + 1;
  if (!version) return null;
  const words = codewords(bytes, VERSIONS[version - 1]);
  const symbols = MASKS.map((_, mask) => symbol(words, version, mask));
  const penalties = symbols.map(penalty);
  return symbols[penalties.indexOf(Math.min(...penalties))];
}
