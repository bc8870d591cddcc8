// A half-sweep, or a range of its words. An invocation updates one word: eight cells of one parity, whose neighbours
// are all in words of the other. No invocation writes what another reads, so there are no barriers or atomics.

override solid: bool;

struct DispatchRange {
  firstWord: u32,
  endWord: u32,
  stream: u32,
  inverseTemperature: u32,
  seed: u32,
}

// Six scores fit in x, y and z, 16 bits each. All have the same bias, which keeps them positive.
struct UpdateRule {
  weights: array<u32, 3076>,
  // The sum of the bond terms of neighbours a and b, at a + 8·b.
  pairBonds: array<vec4u, 64>,
  layerScores: array<vec4u>,
}

@group(0) @binding(1) var<uniform> range: DispatchRange;
@group(0) @binding(2) var<storage, read> rule: UpdateRule;
@group(0) @binding(3) var<storage, read> neighbourPlane: array<u32>;
@group(0) @binding(4) var<storage, read_write> updatedPlane: array<u32>;

// Material 7 has no bonds. It is the neighbour above the top and below the bottom.
const NO_NEIGHBOURS = 0x77777777u;
const WEIGHT_CUTOFF = 3072u;

fn getPairBonds(a: u32, b: u32, shift: u32) -> vec3u {
  return rule.pairBonds[((a >> shift) & 7) | (((b >> shift) & 7) << 3)].xyz;
}

fn getWeights(gaps: vec3u) -> vec3u {
  let k = min(gaps * range.inverseTemperature / 7650, vec3u(WEIGHT_CUTOFF));
  return vec3u(rule.weights[k.x], rule.weights[k.y], rule.weights[k.z]);
}

fn pickMaterial(scores: vec3u, drawValue: u32) -> u32 {
  let firstThree = scores & vec3u(0xffff);
  let lastThree = scores >> vec3u(16);
  let pairMaxima = max(firstThree, lastThree);
  let maxScore = max(pairMaxima.x, max(pairMaxima.y, pairMaxima.z));
  let a = getWeights(maxScore - firstThree);
  let b = getWeights(maxScore - lastThree);
  let cumulative = vec4u(a.x, a.x + a.y, a.x + a.y + a.z, a.x + a.y + a.z + b.x);
  let total = cumulative.w + b.y + b.z;
  let targetWeight = ((drawValue >> 12) * total + (((drawValue & 4095) * total) >> 12)) >> 12;
  let isBelowTarget = vec4u(cumulative <= vec4u(targetWeight));
  return isBelowTarget.x + isBelowTarget.y + isBelowTarget.z + isBelowTarget.w + u32(cumulative.w + b.y <= targetWeight);
}

fn loadNeighbour(rowStart: u32, cell: u32) -> u32 {
  return (neighbourPlane[rowStart + cell / 8] >> (4 * (cell % 8))) & 7;
}

// Each cell's second neighbour along x: the `aligned` word shifted by one cell, wrapping at the row's ends.
fn getShiftedNeighbours(aligned: u32, rowStart: u32, firstCell: u32, firstX: u32) -> u32 {
  let cellsPerRow = grid.width / 2;
  if (firstX == 0) {
    return (aligned << 4) | loadNeighbour(rowStart, select(firstCell, cellsPerRow, firstCell == 0) - 1);
  }
  let endCell = min(firstCell + 8, cellsPerRow);
  return (aligned >> 4) | (loadNeighbour(rowStart, select(endCell, 0, endCell == cellsPerRow)) << (4 * (endCell - firstCell - 1)));
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = range.firstWord + id.x;
  if (word >= range.endWord) {
    return;
  }
  let row = word / grid.wordsPerRow;
  let rowStart = row * grid.wordsPerRow;
  let firstCell = 8 * (word - rowStart);
  let layer = select(row, row / grid.depth, solid);
  let y = select(0, row - layer * grid.depth, solid);
  let firstX = (range.stream + layer + y) & 1;
  let wordsPerLayer = grid.wordsPerRow * grid.depth;

  let aligned = neighbourPlane[word] & MATERIAL_BITS;
  let shifted = getShiftedNeighbours(aligned, rowStart, firstCell, firstX);
  var previousLayer = NO_NEIGHBOURS;
  var nextLayer = NO_NEIGHBOURS;
  if (layer > 0) {
    previousLayer = neighbourPlane[word - wordsPerLayer];
  }
  if (layer < grid.height - 1) {
    nextLayer = neighbourPlane[word + wordsPerLayer];
  }
  var front = 0u;
  var back = 0u;
  if (solid) {
    front = neighbourPlane[word - grid.wordsPerRow + select(0, wordsPerLayer, y == 0)];
    back = neighbourPlane[word + grid.wordsPerRow - select(0, wordsPerLayer, y == grid.depth - 1)];
  }

  let layerScores = rule.layerScores[layer].xyz;
  let firstIndex = row * grid.width + 2 * firstCell + firstX;
  var newWord = 0u;
  for (var cell = 0u; cell < 8; cell++) {
    var scores = layerScores + getPairBonds(aligned, shifted, 4 * cell) + getPairBonds(previousLayer, nextLayer, 4 * cell);
    if (solid) {
      scores += getPairBonds(front, back, 4 * cell);
    }
    newWord |= pickMaterial(scores, draw(range.seed, firstIndex + 2 * cell, range.stream)) << (4 * cell);
  }

  let oldWord = updatedPlane[word];
  let clamped = getClampMask(oldWord);
  updatedPlane[word] = (oldWord & clamped) | (newWord & ~clamped);
}
