// A complete receiver of docs/language.md, whose sections the comments name. It needs only Node, and shares
// no code with Ninety. docs/receiver.md has its protocol:  node receiver.mjs MESSAGE SHAPE SIZE [trace | POINT]
import { Buffer } from 'node:buffer';
import console from 'node:console';
import { createHash } from 'node:crypto';
import process from 'node:process';

const [text, shape, size, request] = process.argv.slice(2);
const n = Number(size);
const solid = shape === 'solid';
const floorDiv = (a, b) => Math.floor(a / b);

// 1. Bytes

class Refusal extends Error {}

function decode(bytes) {
  let at = 0;
  const refuse = (code, offset) => {
    throw new Refusal(`${code} ${offset}`);
  };
  const byte = () => (at < bytes.length ? bytes[at++] : refuse('truncated', bytes.length));
  const signed = () => (byte() << 24) >> 24;
  const times = (count, read) => Array.from({ length: count }, read);

  const version = byte();
  if (version < 0xc5 || version > 0xc7) refuse('unknown-version', 0);
  const seed = times(4, byte).reduce((high, low) => high * 256 + low);
  const stageCount = byte();
  if (stageCount === 0) refuse('no-stages', 5);

  function position() {
    const bits = (byte() << 16) | (byte() << 8) | byte();
    return [bits >> 12, bits & 4095];
  }
  function mark() {
    const head = byte();
    if (head >> 6 > 1) refuse('unknown-kind', at - 1);
    const isPath = head >> 6 === 1;
    const second = byte();
    const depth = version === 0xc5 ? 0 : byte();
    return {
      radius: head & 63,
      material: Math.min(5, isPath ? second >> 5 : second & 7),
      anchor: depth >> 6,
      start: (depth >> 3) & 7,
      thickness: depth & 7,
      positions: times(isPath ? second & 31 : 1, position),
    };
  }
  const stages = times(stageCount, () => ({
    abundance: times(6, signed),
    gravity: times(6, signed),
    affinity: times(6, signed),
    grain: byte(),
    budget: version === 0xc7 ? byte() : null,
    marks: times(byte(), mark),
  }));
  if (at < bytes.length) refuse('trailing-bytes', at);
  return { seed, stages };
}

// 2. The field

const depth = solid ? n : 1;
const cells = new Uint8Array(n * n * depth);
/** The number of the mark that clamps each cell, or 0. */
const clamps = new Uint16Array(cells.length);
const indexOf = (x, y, z) => x + n * (y + n * z);

// 3. The random stream

function h(x) {
  x ^= x >>> 16;
  x = Math.imul(x, 0x7feb352d);
  x ^= x >>> 15;
  x = Math.imul(x, 0x846ca68b);
  return x ^ (x >>> 16);
}

function draw(seed, index, stream) {
  const s1 = Math.imul(seed, 0x9e3779b1);
  return h(h(index ^ seed ^ Math.imul(stream, 0x9e3779b9)) ^ s1) >>> 8;
}

// 4. Updating a cell

const EXP = Array.from({ length: 3072 }, (_, i) => Math.round(65536 * Math.exp(-i / 256)));
const PAIRS = ['12', '34', '45', '03', '01', '23'];
const MATERIALS = [0, 1, 2, 3, 4, 5];

function bondOf(stage, m, k) {
  if (m === k) return 64;
  return stage.affinity[PAIRS.indexOf(`${Math.min(m, k)}${Math.max(m, k)}`)] ?? 0;
}

function halfSweep(seed, stage, level, parity, stream) {
  const w = solid ? 8 : 12;
  const bond = MATERIALS.map((m) => MATERIALS.map((k) => bondOf(stage, m, k)));
  const [around, score, sum] = [new Uint8Array(6), new Int32Array(6), new Int32Array(6)];

  function update(x, y, z) {
    const up = solid ? z : n - 1 - y;
    let count = 0;
    around[count++] = cells[indexOf((x + n - 1) % n, y, z)];
    around[count++] = cells[indexOf((x + 1) % n, y, z)];
    if (solid || y > 0) around[count++] = cells[indexOf(x, (y + n - 1) % n, z)];
    if (solid || y < n - 1) around[count++] = cells[indexOf(x, (y + 1) % n, z)];
    if (z > 0) around[count++] = cells[indexOf(x, y, z - 1)];
    if (z < depth - 1) around[count++] = cells[indexOf(x, y, z + 1)];

    let highest = -Infinity;
    for (let m = 0; m < 6; m++) {
      score[m] = 12 * stage.abundance[m] + floorDiv(6 * stage.gravity[m] * (2 * up + 1 - n), n);
      for (let i = 0; i < count; i++) score[m] += w * bond[m][around[i]];
      highest = Math.max(highest, score[m]);
    }
    let total = 0;
    for (let m = 0; m < 6; m++) {
      const k = floorDiv((highest - score[m]) * (765 + 19 * level), 7650);
      sum[m] = total += k < 3072 ? EXP[k] : 0;
    }
    const target = floorDiv(draw(seed, indexOf(x, y, z), stream) * total, 2 ** 24);
    let m = 0;
    while (sum[m] <= target) m++;
    cells[indexOf(x, y, z)] = m;
  }

  for (let z = 0; z < depth; z++)
    for (let y = 0; y < n; y++)
      for (let x = (y + z + parity) % 2; x < n; x += 2) if (clamps[indexOf(x, y, z)] === 0) update(x, y, z);
}

// 5. Marks

function spineOf(mark) {
  const bends = mark.positions.map((place) => place.map((p) => Math.min(n - 1, floorDiv(p * n, 4095))));
  const spine = bends.slice(0, 1);
  for (let bend = 1; bend < bends.length; bend++) {
    const a = bends[bend - 1];
    const d = bends[bend].map((b, axis) => b - a[axis]);
    const steps = Math.max(...d.map(Math.abs));
    for (let i = 1; i <= steps; i++)
      spine.push(a.map((from, axis) => from + floorDiv(2 * d[axis] * i + steps, 2 * steps)));
  }
  return spine;
}

/** The x + n·y of each of its cells. */
function footprintOf(mark) {
  const limit = floorDiv((mark.radius * n) ** 2, 2 ** 20);
  const reach = Math.floor(Math.sqrt(limit));
  const footprint = new Set();
  for (const [cx, cy] of spineOf(mark))
    for (let y = Math.max(0, cy - reach); y <= Math.min(n - 1, cy + reach); y++)
      for (let x = Math.max(0, cx - reach); x <= Math.min(n - 1, cx + reach); x++)
        if ((x - cx) ** 2 + (y - cy) ** 2 <= limit) footprint.add(x + n * y);
  return footprint;
}

function readSurface() {
  return Array.from({ length: n * n }, (_, column) => {
    let [surface, best, sum] = [0, 0, 0];
    for (let z = 0; z < n; z++) {
      const index = column + n * n * z;
      sum += cells[index] !== 0 ? 1 : clamps[index] === 0 ? -1 : 0;
      if (sum > best) [surface, best] = [z + 1, sum];
    }
    return surface;
  });
}

/** The indices of the cells that a mark lands on. */
function cellsOf(mark, surface) {
  const offset = floorDiv(mark.start * n, 8);
  const length = Math.max(1, floorDiv((mark.start + mark.thickness) * n, 8) - offset);
  return [...footprintOf(mark)].flatMap((column) => {
    if (!solid) return [column];
    const S = surface?.[column];
    const from = [0, S - offset - length, offset, S + offset][mark.anchor];
    const to = mark.anchor === 0 ? n : from + length;
    const heights = Array.from({ length: to - from }, (_, i) => from + i);
    return heights.filter((z) => z >= 0 && z < n).map((z) => column + n * n * z);
  });
}

function stamp(mark, surface) {
  mark.stamped = cellsOf(mark, surface);
  for (const index of mark.stamped) [cells[index], clamps[index]] = [mark.material, mark.number];
}

// 4. Building a world. It yields the name of each point that it passes.

function* build({ seed, stages }) {
  for (let index = 0; index < cells.length; index++) cells[index] = (6 * draw(seed, index, 0xffffffff)) >> 24;
  yield 'seeding';

  let epoch = 0;
  for (const [s, stage] of stages.entries()) {
    const { budget, grain, marks } = stage;
    const sweeps = budget === null ? 1400 : Math.max(64, floorDiv(budget * n + 4, 8));
    const ramp = floorDiv(3 * sweeps, 4);
    for (let t = 0; t < sweeps; t++, epoch++) {
      if (t === 0 && marks.length > 0) {
        for (const mark of marks) if (!solid || mark.anchor % 2 === 0) stamp(mark, null);
        yield `${s + 1}.stamp`;
      }
      if (t === ramp && marks.length > 0 && solid) {
        const surface = readSurface();
        for (const mark of marks) stamp(mark, surface);
        yield `${s + 1}.restamp`;
      }
      const level = t < ramp ? floorDiv(grain * t, ramp) : grain;
      for (const parity of [0, 1]) {
        halfSweep(seed, stage, level, parity, 2 * epoch + parity);
        yield `${s + 1}.${t}.${parity}`;
      }
    }
  }
}

// 6. Survival

function report(mark) {
  const kept = mark.stamped.filter((index) => clamps[index] === mark.number);
  const held = kept.filter((index) => cells[index] === mark.material);
  console.error(`mark ${mark.number} ${mark.stamped.length} ${kept.length} ${held.length}`);
}

// The protocol

function answer(message) {
  const marks = message.stages.flatMap((stage) => stage.marks);
  marks.forEach((mark, i) => (mark.number = i + 1));
  for (const point of build(message)) {
    if (request === 'trace') console.log(point, createHash('sha256').update(cells).digest('hex'));
    if (request === point) break;
  }
  if (request === undefined) marks.forEach(report);
  if (request !== 'trace') process.stdout.write(cells);
}

try {
  answer(decode(Buffer.from(text, 'base64url')));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.log(error.message);
  process.exitCode = 2;
}
