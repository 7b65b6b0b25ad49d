import { defineValueType } from "reflectory";

export type Point = [x: number, z: number];

export const FEWEST_POINTS = 3;
export const MOST_POINTS = 8;

/** An outline on the floor. It collides as its convex hull. */
export class Polygon {
  /** @throws {RangeError} unless there are 3 to 8 points. */
  constructor(readonly points: readonly Point[]) {
    const { length } = points;
    if (length < FEWEST_POINTS || length > MOST_POINTS) {
      throw new RangeError(
        `A polygon has ${FEWEST_POINTS} to ${MOST_POINTS} points, not ${length}`,
      );
    }
  }

  static box(width: number, depth: number, [x, z]: Point = [0, 0]): Polygon {
    return new Polygon([
      [x - width / 2, z - depth / 2],
      [x + width / 2, z - depth / 2],
      [x + width / 2, z + depth / 2],
      [x - width / 2, z + depth / 2],
    ]);
  }
}

// A value type and not a struct, so that every load and edit goes through the constructor's check.
// Its widget is in ../editor.ts.
export const polygon = defineValueType(Polygon, {
  id: "Polygon",
  toData: ({ points }): Point[] => points.map(([x, z]) => [x, z]),
  fromData: (points) => new Polygon(points),
});
