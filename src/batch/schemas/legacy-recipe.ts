// Reconstructs the recipe of a report.json that has none, as release 0.1.0 wrote it.
import * as z from 'zod';
import { validateValue } from '#core/input/json';
import { createSuccess, type Result } from '#core/input/result';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';

const legacyReportSchema = z.object({
  jobs: z.array(
    z.object({
      world: z.string(),
      message: z.string(),
      shape: z.string(),
      size: z.number(),
      files: z.array(z.object({ name: z.string() })),
    }),
  ),
  drift: z.array(
    z.object({ world: z.string(), materials: z.array(z.object({ name: z.string(), colour: z.string() })) }),
  ),
});

/** `slug-shape-size`, then the seed if it is not the message's own, then the format. */
const FILE_NAME_PATTERN = /^(?<slug>.+)-(?:flat|solid)-\d+(?<seed>-seed-\d+)?\.(?<format>\w+)$/;

/** The caller validates the result as it does any recipe. */
export function inferLegacyRecipe(json: unknown): Result<object> {
  const report = validateValue(json, legacyReportSchema, 'bad-recipe');
  if (!report.ok) return report;
  const files = report.value.jobs.flatMap((job) =>
    job.files.flatMap(({ name }) => {
      const groups = FILE_NAME_PATTERN.exec(name)?.groups;
      return groups ? { ...job, slug: groups.slug, seed: groups.seed, format: groups.format } : [];
    }),
  );
  const listSizes = (shape: string): number[] => [
    ...new Set(files.filter((file) => file.shape === shape).map(({ size }) => size)),
  ];
  const comparisons = Map.groupBy(report.value.drift, ({ world }) => world);
  const filesByWorld = [...Map.groupBy(files, ({ slug }) => slug).values()];
  const worlds = filesByWorld.map((worldFiles) => {
    const { world: name, message } = worldFiles.find(({ seed }) => !seed) ?? worldFiles[0];
    // There is one comparison for each world and shape, in the order of the jobs.
    const shapeCount = new Set(worldFiles.map(({ shape }) => shape)).size;
    const materials = comparisons.get(name)?.splice(0, shapeCount).at(0)?.materials;
    const vocabulary = DEFAULT_VOCABULARY.map((material, index) => ({ ...material, ...materials?.[index] }));
    return { name, message, vocabulary };
  });
  const seedCounts = filesByWorld.map((worldFiles) => new Set(worldFiles.map(({ seed }) => seed)).size);
  return createSuccess({
    worlds,
    flat: listSizes('flat'),
    solid: listSizes('solid'),
    seeds: Math.max(1, ...seedCounts),
    formats: [...new Set(files.map(({ format }) => format))],
  });
}
