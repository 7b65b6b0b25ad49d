// Paints flat shapes with soft edges, and writes them as PNG. Coordinates go from 0 to 1 in a cell.
import { crc32, deflateSync } from "node:zlib";

const SAMPLES = 3;

export const disc =
  (cx, cy, rx, ry = rx) =>
  (x, y) =>
    Math.hypot((x - cx) / rx, (y - cy) / ry) <= 1;

export const slab =
  (left, top, right, bottom, corner = 0) =>
  (x, y) => {
    const dx = Math.max(left + corner - x, x - right + corner, 0);
    const dy = Math.max(top + corner - y, y - bottom + corner, 0);
    return Math.hypot(dx, dy) <= corner;
  };

export const diamond = (cx, cy, radius) => (x, y) => Math.abs(x - cx) + Math.abs(y - cy) <= radius;

export const ALL = () => true;

/** `cells` fill a grid, row by row. Each is a list of `[colour, shape]`, from the back to the front. */
export function picture(size, cells, columns = 1) {
  const rows = Math.ceil(cells.length / columns);
  return png(size * columns, size * rows, (x, y) => {
    const layers = cells[Math.floor(y / size) * columns + Math.floor(x / size)] ?? [];
    const seen = [];
    for (let sample = 0; sample < SAMPLES ** 2; sample++) {
      const u = ((x % size) + ((sample % SAMPLES) + 0.5) / SAMPLES) / size;
      const v = ((y % size) + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES) / size;
      const top = layers.findLast(([, covers]) => covers(u, v));
      if (top) seen.push(Buffer.from(top[0].slice(1), "hex"));
    }
    const mean = (channel) => seen.reduce((sum, rgb) => sum + rgb[channel], 0) / seen.length;
    return [mean(0), mean(1), mean(2), (255 * seen.length) / SAMPLES ** 2];
  });
}

/** `pixel(x, y)` gives red, green, blue and alpha, from 0 to 255. */
export function png(width, height, pixel) {
  const lines = Array.from({ length: height }, (_, y) =>
    Buffer.from([0, ...Array.from({ length: width }, (_, x) => pixel(x, y)).flat()]),
  );
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(lines), { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
