// The scene of a GLB: its materials, a mesh per material, and a node per mark.
import { isSolidMatter, getMaterialRgb, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { ExportInput } from '../format';
import { createMarkHeightLookup, iterateExportedMarks } from '../marks';
import { isOpaqueSolid } from '../mesh';
import type { GlbPrimitive } from './glb-buffer';

/** Godot's limit on surfaces per mesh. */
const MAX_PRIMITIVES_PER_MESH = 256;

/** Six decimals hide the differences in `**` between JavaScript engines. */
const roundToMicro = (value: number): number => Math.round(value * 1e6) / 1e6;

function toLinearChannel(channel: number): number {
  const srgb = channel / 255;
  return roundToMicro(srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
}

export function createGlbMaterial(vocabulary: Vocabulary, material: number): object {
  const definition = vocabulary[material];
  return {
    name: definition.name,
    pbrMetallicRoughness: {
      baseColorFactor: [...getMaterialRgb(definition).map(toLinearChannel), definition.opacity],
      metallicFactor: 0,
      roughnessFactor: definition.liquid ? 0.2 : 1,
    },
    alphaMode: definition.opacity < 1 ? 'BLEND' : 'OPAQUE',
    doubleSided: !isOpaqueSolid(vocabulary, material),
  };
}

/** Godot adds collision to names ending in `-col`. Every name gets a suffix, so a material's name cannot trigger that. */
export function createGlbMeshes(
  vocabulary: Vocabulary,
  materials: number[],
  primitives: GlbPrimitive[],
): { name: string; primitives: GlbPrimitive[] }[] {
  return materials.flatMap((material, index) => {
    const materialPrimitives = primitives
      .filter((primitive) => primitive.material === material)
      .map((primitive) => ({ ...primitive, material: index }));
    const suffix = isSolidMatter(vocabulary, material) ? 'col' : 'fluid';
    return Array.from(
      { length: Math.ceil(materialPrimitives.length / MAX_PRIMITIVES_PER_MESH) },
      (_, part) => ({
        name: `${vocabulary[material].name}${part > 0 ? ` ${part + 1}` : ''}-${suffix}`,
        primitives: materialPrimitives.slice(
          part * MAX_PRIMITIVES_PER_MESH,
          (part + 1) * MAX_PRIMITIVES_PER_MESH,
        ),
      }),
    );
  });
}

/** Each node is positioned at its mark's first bend. */
export function* generateMarkNodes(
  { message, field, vocabulary }: ExportInput,
  metresPerCell: number,
): Generator<object> {
  const getMarkHeight = createMarkHeightLookup(field, vocabulary);
  for (const exportedMark of iterateExportedMarks(message, field)) {
    const { name, kind, stage, mark, material, radius, bends } = exportedMark;
    const points = bends.map((bend) =>
      [bend.x + 0.5, getMarkHeight(exportedMark, bend), bend.y + 0.5].map((cells) =>
        roundToMicro(cells * metresPerCell),
      ),
    );
    yield {
      name,
      translation: points[0],
      extras: {
        kind,
        stage,
        mark,
        material: vocabulary[material].name,
        radius: roundToMicro(radius * metresPerCell),
        points,
      },
    };
  }
}
