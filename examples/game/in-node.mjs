// Builds a world from a link, and prints a slice of it:  node in-node.mjs [LINK]
import { build, decode, DEFAULT_VOCABULARY, NinetyError, toLink } from 'ninety';

const VALLEY =
  'ninety://world/x8D_7icBAPTsBAH0EgQA_vLuBgAGAAAG6wwHXiRBAATNTNa4mZXC__gATqOJGazMgAsz5m2ZUkNAJmhRZmj1szjMMgTCx6TNPAAAQAqPNwBK-EszFAXBjMnr';
const SYMBOLS = ' ~.:#*';

try {
  const message = decode(process.argv[2] ?? VALLEY);
  const { cells, size, counts, fingerprint, engine } = await build(message, {
    shape: 'solid',
    size: 64,
    // A link may come from anyone, so bound what it can cost.
    maxUpdates: 1e10,
    signal: AbortSignal.timeout(60_000),
  });

  const materialAt = (x, y, z) => cells[x + size * (y + size * z)];
  // z is the height. Every second layer is enough, as a character is twice as high as it is wide.
  for (let z = size - 1; z >= 0; z -= 2) {
    console.log(Array.from({ length: size }, (_, x) => SYMBOLS[materialAt(x, size / 2, z)]).join(''));
  }
  DEFAULT_VOCABULARY.forEach(({ name }, i) => console.log(`${SYMBOLS[i]} ${name}: ${counts[i]} cells`));
  console.log(`Fingerprint: ${fingerprint} (${engine})`);
  console.log(`Another of its kind: ${toLink({ ...message, seed: (message.seed + 1) >>> 0 })}`);
} catch (error) {
  if (!(error instanceof NinetyError)) throw error;
  console.error(`${error.message} (${error.code})`);
  process.exitCode = 2;
}
