import { Quat, Transform, Vec3 } from "../builtins/vectors.js";

type Column = [number, number, number];

/** Translation · rotation · scale, as 16 numbers in column-major order. */
export function toMatrix({ position, rotation, scale }: Transform): number[] {
  const { x, y, z, w } = rotation;
  const two = 2 / (x * x + y * y + z * z + w * w || 1);
  const columns: [Column, number][] = [
    [[1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)], scale.x],
    [[two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)], scale.y],
    [[two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)], scale.z],
  ];
  // Adding 0 turns -0 into 0.
  const basis = columns.flatMap(([axis, size]) => [...axis.map((part) => part * size + 0), 0]);
  return [...basis, position.x, position.y, position.z, 1];
}

function cross([a, b, c]: Column, [d, e, f]: Column): Column {
  return [b * f - c * e, c * d - a * f, a * e - b * d];
}

function unit(column: Column): Column | undefined {
  const length = Math.hypot(...column);
  return length > 0 ? (column.map((part) => part / length) as Column) : undefined;
}

/** A scale of 0 leaves no direction in its column, so one is made from the others. */
function completeBasis(columns: Column[]): [Column, Column, Column] {
  const axes = columns.map(unit);
  if (!axes.some(Boolean)) axes[0] = [1, 0, 0];
  for (let pass = 0; pass < 6; pass++) {
    const [index, next, last] = [pass % 3, axes[(pass + 1) % 3], axes[(pass + 2) % 3]];
    if (next && last) axes[index] ??= cross(next, last);
    else if (last) axes[index] ??= unit(cross([0, 0, 1], last)) ?? [1, 0, 0];
  }
  return axes as [Column, Column, Column];
}

/** The reverse of `toMatrix`. A mirror shows as a negative x scale, and shear is discarded. */
export function fromMatrix(matrix: readonly number[]): Transform {
  const columns = [0, 4, 8].map((start) => matrix.slice(start, start + 3) as Column);
  const scale = new Vec3(...columns.map((column) => Math.hypot(...column)));
  const [first, second, third] = columns as [Column, Column, Column];
  if (cross(first, second).reduce((sum, part, i) => sum + part * third[i]!, 0) < 0) {
    scale.x = -scale.x;
    columns[0] = first.map((part) => -part) as Column;
  }
  const [[a, b, c], [d, e, f], [g, h, i]] = completeBasis(columns);
  // Each row is the quaternion times four times one of its parts. The largest part is the exactest.
  const rows = [
    [1 + a - e - i, b + d, c + g, f - h],
    [b + d, 1 - a + e - i, f + h, g - c],
    [c + g, f + h, 1 - a - e + i, b - d],
    [f - h, g - c, b - d, 1 + a + e + i],
  ];
  const diagonal = rows.map((row, index) => row[index]!);
  const best = rows[diagonal.indexOf(Math.max(...diagonal))] ?? [0, 0, 0, 1];
  const length = Math.hypot(...best) * (best[3]! < 0 ? -1 : 1);
  const rotation = new Quat(...best.map((part) => part / length + 0));
  return new Transform(new Vec3(...matrix.slice(12, 15)), rotation, scale);
}
