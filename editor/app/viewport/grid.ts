import {
  BufferGeometry,
  CustomBlending,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
} from "three";

/** The grid's extent to each side, in metres. */
const REACH = 40;

/**
 * A grid of metres on the ground, which fades towards its rim. It is made of short lines, since some
 * renderers drop a whole line that passes behind the camera.
 */
export function createGrid(): LineSegments {
  const [positions, colors]: [number[], number[]] = [[], []];
  const add = (x: number, z: number, line: number): void => {
    const fade = Math.max(0, 1 - Math.hypot(x, z) / REACH);
    positions.push(x, -0.01, z);
    colors.push(0.3, 0.33, 0.42, fade * (line === 0 ? 0.7 : line % 5 === 0 ? 0.4 : 0.18));
  };
  for (let line = -REACH; line <= REACH; line++) {
    for (let at = -REACH; at < REACH; at += 2) {
      for (const end of [at, at + 2]) add(line, end, line);
      for (const end of [at, at + 2]) add(end, line, line);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colors, 4));
  // Blended, yet drawn before opaque objects, so that the grid never shows through a floor.
  const options = { vertexColors: true, blending: CustomBlending, depthWrite: false };
  const grid = new LineSegments(geometry, new LineBasicMaterial(options));
  grid.renderOrder = -1;
  return grid;
}
