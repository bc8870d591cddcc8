// A child process of bench/speed.ts. Given MESSAGE SHAPE SIZE THREADS, prints the median build time on a warm engine.
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import { type Shape, toGrid } from '#core/receiver/grid';
import { BuildService } from '#engines/build-service';
import { createNodeHost } from '#engines/hosts/node';
import { EnginePool } from '#engines/pool';

const WARM_UP_COUNT = 2;
const SAMPLE_COUNT = 3;

const [text, shape, size, threads] = process.argv.slice(2);
const message = decodeMessage(decodeBase64url(text));
if (!message.ok) throw new Error(message.error.message);
const service = new BuildService(new EnginePool(createNodeHost(Number(threads))));
const grid = toGrid({ shape: shape as Shape, size: Number(size) });
const times: number[] = [];
while (times.length < WARM_UP_COUNT + SAMPLE_COUNT) {
  const built = await service.build({ message: message.value, grid, engine: 'cpu' });
  if (built.ok) times.push(built.value.seconds);
}
console.log(times.slice(WARM_UP_COUNT).sort((a, b) => a - b)[SAMPLE_COUNT >> 1]);
