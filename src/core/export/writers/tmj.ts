// A Tiled map: a flat world, or a solid from above. A tile's id is its material index, so empty cells have no tile.
import { EMPTY } from '#core/message/model';
import type { CellGrid } from '#core/receiver/field';
import { getExtentY, SHAPES } from '#core/receiver/grid';
import { projectSurfaceCells } from '#core/receiver/surface';
import {
  getMaterialAlpha,
  isSolidMatter,
  getMaterialRgb,
  type Vocabulary,
} from '#core/vocabulary/vocabulary';
import { streamJsonElements, streamJsonWithArray, toChunks, type BytePart } from '../bytes/parts';
import { enlargeRows } from '../enlarge';
import { estimateTmjCost } from '../estimates';
import { type ExportInput, type FileFormat, createLazyFile } from '../format';
import { createLabels } from '../labels';
import { iterateExportedMarks } from '../marks';
import { streamPng } from '../png';

const TILE_SIZE = 16;
const TILE_COUNT = 5;

export const tmj: FileFormat = {
  title: 'Tiled',
  shapes: SHAPES,
  files: (input, stem) => {
    const image = `${stem}.tiles.png`;
    return [
      createLazyFile(`${stem}.tmj`, () => toChunks(generateMapParts(input, image))),
      createLazyFile(image, () => streamTilesetPng(input.vocabulary)),
    ];
  },
  estimate: estimateTmjCost,
};

function generateMapParts(input: ExportInput, image: string): Iterable<BytePart> {
  const { field, message, vocabulary, options } = input;
  const size = { width: field.width * options.enlarge, height: getExtentY(field) * options.enlarge };
  const map = {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
    ...size,
    tilewidth: TILE_SIZE,
    tileheight: TILE_SIZE,
    backgroundcolor: vocabulary[EMPTY].colour,
    nextlayerid: 3,
    nextobjectid: message.stages.reduce((sum, { marks }) => sum + marks.length, 1),
    properties: toTiledProperties({ ...createLabels(input), cellSize: options.cellSize }),
    tilesets: [createTileset(vocabulary, image)],
  };
  return streamJsonWithArray(map, 'layers', generateLayerParts(input, size));
}

function* generateLayerParts(
  input: ExportInput,
  size: { width: number; height: number },
): Generator<BytePart> {
  const { field, vocabulary, options } = input;
  const layer = { x: 0, y: 0, opacity: 1, visible: true };
  const cells = { id: 1, name: 'cells', type: 'tilelayer', ...layer, ...size };
  yield* streamJsonWithArray(
    cells,
    'data',
    generateTileRows(
      field.shape === 'flat' ? field : projectSurfaceCells(field, vocabulary),
      options.enlarge,
    ),
  );
  yield ',';
  const marks = { id: 2, name: 'marks', type: 'objectgroup', ...layer, draworder: 'index' };
  yield* streamJsonWithArray(marks, 'objects', streamJsonElements(generateMarkObjects(input)));
}

/** Yields one line of comma-separated tile ids per row. */
function* generateTileRows({ cells, width }: CellGrid, enlarge: number): Generator<BytePart> {
  const [zero, comma] = ['0', ','].map((character) => character.charCodeAt(0));
  const line = new Uint8Array(2 * width * enlarge - 1).fill(comma);
  let separator = '\n';
  for (const row of enlargeRows(cells, width, enlarge)) {
    for (let x = 0; x < row.length; x++) line[2 * x] = zero + row[x];
    yield* [separator, line];
    separator = ',\n';
  }
}

function* generateMarkObjects({ message, field, vocabulary, options }: ExportInput): Generator<object> {
  const cellPixels = TILE_SIZE * options.enlarge;
  for (const { name, number, kind, stage, mark, material, radius, bends } of iterateExportedMarks(
    message,
    field,
  )) {
    const [first] = bends;
    const x = (first.x + 0.5) * cellPixels;
    const y = (first.y + 0.5) * cellPixels;
    const radiusPixels = radius * cellPixels;
    const polyline = bends.map((bend) => ({
      x: (bend.x - first.x) * cellPixels,
      y: (bend.y - first.y) * cellPixels,
    }));
    yield {
      id: number,
      name,
      type: kind,
      visible: true,
      rotation: 0,
      ...(bends.length === 1
        ? {
            x: x - radiusPixels,
            y: y - radiusPixels,
            width: 2 * radiusPixels,
            height: 2 * radiusPixels,
            ellipse: true,
          }
        : { x, y, width: 0, height: 0, polyline }),
      properties: toTiledProperties({
        stage,
        mark,
        material: vocabulary[material].name,
        radius: radiusPixels,
        // Without this, Godot's YATI importer creates a StaticBody2D for an object of unknown type.
        godot_node_type: 'area',
      }),
    };
  }
}

function createTileset(vocabulary: Vocabulary, image: string): object {
  return {
    firstgid: 1,
    name: 'materials',
    tilewidth: TILE_SIZE,
    tileheight: TILE_SIZE,
    margin: 0,
    spacing: 0,
    tilecount: TILE_COUNT,
    columns: TILE_COUNT,
    image,
    imagewidth: TILE_SIZE * TILE_COUNT,
    imageheight: TILE_SIZE,
    tiles: vocabulary.slice(1).map(({ name, liquid }, id) => ({
      id,
      properties: toTiledProperties({ material: name, liquid, collides: isSolidMatter(vocabulary, id + 1) }),
    })),
  };
}

/** A map shows every material, so one with opacity 0 is drawn opaque. */
function streamTilesetPng(vocabulary: Vocabulary): Iterable<Uint8Array> {
  const palette = vocabulary
    .slice(1)
    .map((material) => [...getMaterialRgb(material), getMaterialAlpha(material) || 255]);
  const rows = enlargeRows(Uint8Array.from(palette.keys()), TILE_COUNT, TILE_SIZE);
  return streamPng(
    { width: TILE_SIZE * TILE_COUNT, height: TILE_SIZE, pixelFormat: 'indexed', palette, rows },
    {},
  );
}

function toTiledProperties(values: Record<string, string | number | boolean>): object[] {
  const getType = (name: string, value: unknown): string => {
    if (typeof value === 'number') return name === 'stage' || name === 'mark' ? 'int' : 'float';
    return typeof value === 'string' ? 'string' : 'bool';
  };
  return Object.entries(values).map(([name, value]) => ({ name, type: getType(name, value), value }));
}
