// The things in the rooms. Each stands on y = 0.
import { CircleGeometry, PlaneGeometry } from "three";
import { glb } from "./glb.js";
import { PALETTE as P } from "./palette.js";
import { Shape } from "./shape.js";

const QUARTER = Math.PI / 2;
const UPRIGHT = { turn: [QUARTER, 0, 0] };
const FLAT = { turn: [-QUARTER, 0, 0] };

function prop(build, options) {
  const shape = new Shape();
  build(shape);
  return glb({ name: "prop", shape }, options);
}

function around(count, radius, place) {
  for (let index = 0; index < count; index++) {
    const angle = (index / count) * 2 * Math.PI;
    place(Math.sin(angle) * radius, Math.cos(angle) * radius, angle);
  }
}

function tree(dark, light) {
  return prop((s) => {
    s.round(P.woodDark, [0.16, 0.28, 1.5, 6], [0, 0.75, 0]);
    around(4, 0.55, (x, z, a) => s.ball(dark, 0.75, [x, 1.75, z], { turn: [a, a, 0], vary: 0.15 }));
    s.ball(light, 0.85, [0, 2.4, 0], { turn: [0.4, 0.2, 0] });
  });
}

export const PROPS = {
  tree: tree(P.leaf, P.leafLight),
  "cherry-tree": tree("#d9839b", P.blossom),
  coin: prop(
    (s) =>
      s
        .round(P.gold, [0.25, 0.25, 0.07, 10], [0, 0, 0], UPRIGHT)
        .box(P.goldDark, [0.08, 0.24, 0.1]),
    { glow: 0.35 },
  ),
  key: prop(
    (s) => {
      s.ring(P.gold, [0.17, 0.06], [0, 0.3, 0]).box(P.gold, [0.08, 0.6, 0.08], [0, -0.14, 0]);
      for (const y of [-0.22, -0.39]) s.box(P.gold, [0.18, 0.08, 0.08], [0.11, y, 0]);
    },
    { glow: 0.4 },
  ),
  barrel: prop((s) => {
    s.round(P.wood, [0.5, 0.41, 0.5, 10], [0, 0.25, 0]).round(
      P.wood,
      [0.41, 0.5, 0.5, 10],
      [0, 0.75, 0],
    );
    s.round(P.iron, [0.48, 0.46, 0.09, 10], [0, 0.25, 0]).round(
      P.iron,
      [0.46, 0.48, 0.09, 10],
      [0, 0.75, 0],
    );
    s.round(P.woodDark, [0.34, 0.34, 0.02, 10], [0, 1, 0]);
  }),
  pumpkin: prop((s) => {
    around(6, 0.13, (x, z) => s.ball("#ee8033", 0.26, [x, 0.24, z], { vary: 0.15 }));
    s.round(P.leaf, [0.03, 0.06, 0.18, 5], [0, 0.52, 0]);
  }),
  crate: prop((s) => {
    s.box(P.wood, [1.1, 1.1, 1.1], [0, 0.58, 0]);
    around(4, 0.74, (x, z, a) => {
      s.box(P.woodDark, [0.15, 1.2, 0.15], [(x + z) * 0.707, 0.6, (z - x) * 0.707]);
      for (const y of [0.08, 1.12])
        s.box(P.woodDark, [1, 0.15, 0.15], [x * 0.707, y, z * 0.707], { turn: [0, a, 0] });
      s.box(P.woodDark, [1.3, 0.12, 0.06], [x * 0.75, 0.6, z * 0.75], { turn: [0, a, 0.78] });
    });
  }),
  pillar: prop((s) => {
    s.box(P.stoneDark, [1.1, 0.3, 1.1], [0, 0.15, 0]).round(P.sand, [0.4, 0.47, 1.7], [0, 1.15, 0]);
    s.round(P.stone, [0.55, 0.42, 0.2], [0, 2.05, 0]).round(
      P.stone,
      [0.55, 0.55, 0.12],
      [0, 2.21, 0],
    );
    s.ball(P.leaf, 0.34, [0.1, 2.35, 0], { scale: [1, 0.6, 1] }).ball(
      P.leafLight,
      0.2,
      [0.36, 2.15, 0.3],
    );
  }),
  table: prop((s) => {
    s.box(P.wood, [2.6, 0.12, 1.1], [0, 0.8, 0]).box(P.cream, [2.64, 0.13, 0.5], [0, 0.81, 0]);
    for (const x of [-1, 1]) s.box(P.woodDark, [0.16, 0.76, 0.9], [x, 0.38, 0]);
    s.round(P.steel, [0.24, 0.16, 0.1], [-0.6, 0.92, 0]).ball(P.red, 0.13, [-0.6, 1.02, 0]);
    s.round(P.teal, [0.07, 0.14, 0.34, 6], [0.2, 1.04, 0.1]).ball(
      P.goldDark,
      0.16,
      [0.8, 0.94, 0],
      { scale: [1.6, 0.8, 1] },
    );
  }),
  brazier: prop((s) => {
    s.round(P.stoneDark, [0.2, 0.32, 0.2, 6], [0, 0.1, 0]).round(
      P.iron,
      [0.07, 0.1, 0.8, 6],
      [0, 0.6, 0],
    );
    s.round(P.iron, [0.36, 0.14, 0.26, 6], [0, 1.1, 0]);
  }),
  fountain: prop((s) => {
    around(8, 1.25, (x, z, a) =>
      s.box(P.sand, [1.16, 0.55, 0.3], [x, 0.27, z], { turn: [0, a, 0], vary: 0.12 }),
    );
    s.round(P.stone, [0.16, 0.3, 1.1], [0, 0.55, 0]).round(P.sand, [0.55, 0.2, 0.24], [0, 1.15, 0]);
    s.round("#7fd6e0", [0.46, 0.46, 0.02], [0, 1.28, 0]).ball("#c8f2f5", 0.14, [0, 1.45, 0], {
      scale: [1, 1.8, 1],
    });
  }),
  plate: prop((s) => {
    s.round(P.iron, [0.92, 0.98, 0.06], [0, 0.03, 0]).round(
      P.gold,
      [0.78, 0.8, 0.06],
      [0, 0.05, 0],
    );
    s.round(P.goldDark, [0.5, 0.5, 0.02], [0, 0.08, 0]);
  }),
  "lever-base": prop((s) => {
    s.box(P.stoneDark, [0.8, 0.45, 0.7], [0, 0.22, 0]).round(
      P.iron,
      [0.28, 0.28, 0.3],
      [0, 0.45, 0],
      UPRIGHT,
    );
  }),
  "lever-handle": prop((s) =>
    s.round(P.steel, [0.04, 0.05, 0.9, 6], [0, 0.45, 0]).ball(P.red, 0.15, [0, 0.95, 0]),
  ),
  portcullis: prop((s) => {
    for (let x = -1.2; x < 1.3; x += 0.4)
      s.box(P.iron, [0.09, 2.3, 0.09], [x, 1.15, 0]).round(
        P.steel,
        [0, 0.09, 0.25, 4],
        [x, 2.42, 0],
      );
    for (const y of [0.4, 1.15, 1.9]) s.box(P.iron, [2.7, 0.1, 0.12], [0, y, 0]);
  }),
  // Its hinge is at x = 0.
  door: prop((s) => {
    for (let x = 0.26; x < 2.6; x += 0.52)
      s.box(P.wood, [0.5, 2.3, 0.16], [x, 1.15, 0], { vary: 0.25 });
    for (const y of [0.45, 1.85]) s.box(P.iron, [2.6, 0.16, 0.22], [1.3, y, 0]);
    s.box(P.gold, [0.42, 0.5, 0.26], [1.3, 1.15, 0]).box(P.ink, [0.08, 0.22, 0.28], [1.3, 1.15, 0]);
  }),
  stall: prop((s) => {
    s.box(P.wood, [2.4, 0.85, 0.9], [0, 0.42, 0]).box(P.woodDark, [2.6, 0.08, 1.05], [0, 0.88, 0]);
    for (const x of [-1.2, 1.2]) s.box(P.woodDark, [0.1, 2.3, 0.1], [x, 1.15, -0.45]);
    for (let i = 0; i < 7; i++)
      s.box(i % 2 ? P.cream : P.red, [0.4, 0.05, 1], [i * 0.4 - 1.2, 2.25, -0.45], {
        turn: [0.35, 0, 0],
      });
    [P.gold, P.teal, P.gold, P.plum, P.gold].forEach((color, i) => {
      s.ball(color, 0.16, [i * 0.45 - 0.9, 1.05, 0.25]).round(
        P.cream,
        [0.05, 0.05, 0.16, 5],
        [i * 0.45 - 0.9, 1.25, 0.25],
      );
    });
  }),
  beacon: prop((s) => {
    s.round(P.stoneDark, [1.45, 1.55, 0.3, 10], [0, 0.15, 0]);
    for (let i = 0; i < 3; i++)
      s.round(
        i % 2 ? P.red : P.cream,
        [1.05 - i * 0.1, 1.15 - i * 0.1, 0.5, 10],
        [0, 0.55 + i * 0.5, 0],
      );
    s.round(P.iron, [1.1, 0.8, 0.3, 10], [0, 1.95, 0]);
    around(10, 1.05, (x, z) => s.round(P.gold, [0, 0.09, 0.4, 4], [x, 2.28, z]));
    around(5, 0.3, (x, z, a) =>
      s.box(P.woodDark, [0.2, 0.2, 1], [x, 2.2, z], { turn: [0, a + 0.9, 0], vary: 0.3 }),
    );
  }),

  // These are drawn by the game's own shaders, which go by position and not by colour.
  flame: prop((s) => {
    s.round(P.gold, [0.3, 0.12, 0.25, 6], [0, 0.125, 0]).round(
      P.gold,
      [0.17, 0.3, 0.35, 6],
      [0, 0.425, 0],
    );
    s.round(P.gold, [0, 0.17, 0.4, 6], [0, 0.8, 0]);
  }),
  pool: prop((s) => s.add(new CircleGeometry(1, 8, Math.PI / 8), P.teal, [0, 0, 0], FLAT)),
  sea: prop((s) => s.add(new PlaneGeometry(120, 140), P.blue, [0, 0, 0], FLAT)),
  // What is in front of a guard: a right angle about -z, 1 m long.
  gaze: prop((s) =>
    s.add(new CircleGeometry(1, 12, QUARTER / 2, QUARTER), P.gold, [0, 0, 0], FLAT),
  ),
};
