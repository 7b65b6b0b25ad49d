// Each room's island, walls and bridge. The floors' tiles and the collisions are in the content.
import { glb } from "./glb.js";
import { PALETTE as P } from "./palette.js";
import { Shape } from "./shape.js";

const COURSE = 0.55;
const DOORWAY = 1.3;

/** Courses of blocks from one point to another, along x or along z. */
function wall(s, [x0, z0], [x1, z1], courses, color = P.stone) {
  const length = Math.hypot(x1 - x0, z1 - z0);
  const count = Math.round(length / 1.3);
  const block = (from, to, y, height, depth, tint) => {
    const t = (from + to) / 2 / count;
    const size = [((to - from) / count) * length - 0.04, height - 0.03, depth + s.jitter(0.04)];
    const at = [x0 + (x1 - x0) * t, y + height / 2, z0 + (z1 - z0) * t];
    s.box(tint, z0 === z1 ? size : size.toReversed(), at, { vary: 0.16 });
  };
  block(0, count, 0, courses * COURSE - 0.03, 0.4, P.rock);
  for (let course = 0; course < courses; course++) {
    for (let at = course % 2 ? -0.5 : 0; at < count; at++) {
      block(Math.max(0, at), Math.min(count, at + 1), course * COURSE, COURSE, 0.6, color);
    }
  }
  for (let at = 0; at < count; at++)
    block(at + 0.24, at + 0.76, courses * COURSE, 0.3, 0.62, color);
}

function tower(s, x, z, height, roof) {
  s.round(P.stoneDark, [0.75, 0.85, height + 1], [x, height / 2 - 0.5, z]);
  s.round(P.sand, [0.92, 0.78, 0.25], [x, height, z]);
  if (roof)
    s.round(roof, [0, 1.05, 1.3], [x, height + 0.77, z]).ball(P.gold, 0.1, [x, height + 1.45, z]);
  else s.ball(P.leaf, 0.6, [x, height + 0.3, z], { scale: [1, 0.7, 1] });
}

function banner(s, x, z, color) {
  s.box(P.woodDark, [1.1, 0.07, 0.07], [x, 2.1, z]).box(color, [0.85, 1.1, 0.04], [x, 1.55, z]);
  s.box(color, [0.6, 0.6, 0.04], [x, 1, z], { turn: [0, 0, Math.PI / 4] });
  s.box(P.gold, [0.3, 0.3, 0.07], [x, 1.5, z], { turn: [0, 0, Math.PI / 4] });
}

function bridge(s, from) {
  for (let z = 0.25; z < 5; z += 0.5)
    s.box(P.wood, [2.8, 0.12, 0.46], [0, -0.05, from - z], { vary: 0.25 });
  for (const x of [-1.4, 1.4]) {
    s.box(P.woodDark, [0.1, 0.1, 4.4], [x, 0.7, from - 2.5]);
    for (const z of [1, 2.5, 4]) s.box(P.woodDark, [0.18, 3, 0.18], [x, -0.6, from - z]);
  }
}

/** `north` and `sides` are counted in courses. A room with a `roof` colour has a way north. */
function room({ width, depth, floor, north, sides, roof, flag, entrance }) {
  const s = new Shape();
  const [x, z] = [width / 2 + 0.3, depth / 2 + 0.3];
  s.box(floor, [width, 0.2, depth], [0, -0.12, 0]).box(
    P.rock,
    [2 * x + 0.7, 2.4, 2 * z + 0.7],
    [0, -1.26, 0],
  );
  for (let t = -1; t <= 1; t += 0.2) {
    for (const [rx, rz] of [
      [t * x, z + 0.6],
      [t * x, -z - 0.6],
      [x + 0.6, t * z],
      [-x - 0.6, t * z],
    ]) {
      const at = [rx + s.jitter(0.4), -1.5 + s.jitter(0.25), rz + s.jitter(0.4)];
      s.ball(P.rock, 1 + s.jitter(0.3), at, { turn: [s.jitter(3), s.jitter(3), 0], vary: 0.3 });
    }
  }
  for (const side of [-1, 1]) {
    wall(s, [side * x, -z], [side * x, z], sides);
    wall(s, [side * (roof ? DOORWAY : 0), -z], [side * x, -z], north);
    wall(s, [side * (entrance ? DOORWAY : 0), z], [side * x, z], 1);
    tower(s, side * (x + 0.3), -z - 0.3, north * COURSE + 0.8, roof);
    tower(s, side * (x + 0.3), z + 0.3, 1.1);
    for (let at = 0; at < 4; at++) {
      const ivy = [side * x + s.jitter(0.25), sides * COURSE + s.jitter(0.2), s.jitter(z - 1)];
      s.ball(at % 2 ? P.leaf : P.leafLight, 0.45, ivy, { turn: [at, at, 0], scale: [1, 0.8, 1.3] });
    }
    if (!roof) continue;
    s.box(P.sand, [0.7, 2.9, 0.9], [side * (DOORWAY + 0.35), 1.45, -z]);
    s.round(roof, [0, 0.72, 0.6, 4], [side * (DOORWAY + 0.35), 3.2, -z], {
      turn: [0, Math.PI / 4, 0],
    });
    for (const along of [4, 6.4]) banner(s, side * along, 0.36 - z, flag);
  }
  if (roof) bridge(s, -depth / 2);
  return glb({ name: "room", shape: s });
}

const LARGE = { width: 16, depth: 12, north: 4 };

export const ROOMS = {
  courtyard: room({ ...LARGE, floor: P.grass, sides: 2, roof: P.blue, flag: P.blue }),
  hall: room({ ...LARGE, floor: P.stoneDark, sides: 3, roof: P.red, flag: P.red, entrance: true }),
  terrace: room({ width: 12, depth: 10, floor: P.sand, north: 1, sides: 1, entrance: true }),
};
