// The people. All have the same joints, and so the same clips. They face -z.
import { Euler, Quaternion } from "three";
import { glb } from "./glb.js";
import { PALETTE as P } from "./palette.js";
import { Shape } from "./shape.js";

const WAIST = 0.48;
const KEYS = 12;

/** `pose` gives each joint's angles, and the body's lift, for a phase from 0 to 2π. */
function clip(name, seconds, pose) {
  const poses = Array.from({ length: KEYS + 1 }, (_, key) => pose((key / KEYS) * 2 * Math.PI));
  const turn = (angles = []) => new Quaternion().setFromEuler(new Euler(...angles)).toArray();
  const tracks = ["body", "head", "armL", "armR", "legL", "legR"].map((node) => ({
    node,
    path: "rotation",
    values: poses.map((each) => turn(each[node])),
  }));
  const lifts = poses.map(({ lift }) => [0, WAIST + lift, 0]);
  return {
    name,
    seconds,
    tracks: [...tracks, { node: "body", path: "translation", values: lifts }],
  };
}

const { sin, cos, abs } = Math;
const CLIPS = [
  clip("idle", 3, (t) => ({
    lift: sin(2 * t) * 0.012,
    head: [0, sin(t) * 0.35, 0],
    armL: [0, 0, -0.12 - sin(2 * t) * 0.03],
    armR: [0, 0, 0.12 + sin(2 * t) * 0.03],
  })),
  clip("walk", 0.8, (t) => ({
    lift: abs(cos(t)) * 0.06,
    body: [-0.08, sin(t) * 0.12, 0],
    armL: [-sin(t) * 0.8, 0, -0.15],
    armR: [sin(t) * 0.35, 0, 0.15],
    legL: [sin(t) * 0.75, 0, 0],
    legR: [-sin(t) * 0.75, 0, 0],
  })),
  clip("talk", 1.6, (t) => ({
    lift: sin(2 * t) * 0.015,
    head: [0.1 + sin(3 * t) * 0.1, 0, sin(t) * 0.08],
    armL: [1.1 + sin(2 * t) * 0.35, 0, -0.4],
    armR: [0.2, 0, 0.15],
  })),
  clip("cheer", 0.6, (t) => ({
    lift: abs(sin(t / 2)) * 0.2,
    head: [0.25, 0, 0],
    armL: [0, 0, -2.5 + sin(t) * 0.3],
    armR: [0, 0, 2.5 - sin(t) * 0.3],
  })),
];

/** `dress` adds to the head, the body and the right arm. */
function figure({ coat, skin = P.skin, hem = 0.3 }, dress) {
  const head = new Shape().ball(skin, 0.29, [0, 0.24, 0], { detail: 1 });
  for (const x of [-0.1, 0.1]) head.box(P.ink, [0.055, 0.09, 0.04], [x, 0.26, -0.265]);
  const body = new Shape()
    .round(coat, [0.2, hem, 0.62], [0, 0.23, 0])
    .round(P.woodDark, [hem - 0.02, hem - 0.005, 0.08], [0, 0.13, 0]);
  const [armL, armR] = [-1, 1].map((side) => ({
    name: side < 0 ? "armL" : "armR",
    at: [side * 0.28, 0.48, 0],
    shape: new Shape().box(coat, [0.14, 0.36, 0.15], [0, -0.15, 0]).ball(skin, 0.09, [0, -0.39, 0]),
  }));
  const legs = [-1, 1].map((side) => ({
    name: side < 0 ? "legL" : "legR",
    at: [side * 0.12, WAIST, 0],
    shape: new Shape()
      .box(P.ink, [0.14, 0.36, 0.15], [0, -0.18, 0])
      .box(P.woodDark, [0.17, 0.14, 0.26], [0, -0.41, -0.04]),
  }));
  dress(head, body, armR.shape);
  const children = [{ name: "head", at: [0, 0.52, 0], shape: head }, armL, armR];
  const trunk = { name: "body", at: [0, WAIST, 0], shape: body, children };
  return glb({ name: "figure", children: [trunk, ...legs] }, { clips: CLIPS });
}

function soldier(coat, plume) {
  return figure({ coat }, (head, body, arm) => {
    head.round(P.steel, [0.12, 0.31, 0.24], [0, 0.46, 0]);
    head.round(P.steel, [0.33, 0.38, 0.04], [0, 0.35, 0.02]);
    head.ball(plume, 0.13, [0, 0.66, 0.06], { scale: [0.6, 1.1, 1.7] });
    body.box(P.cream, [0.14, 0.4, 0.05], [0, 0.3, -0.23], { turn: [0.15, 0, 0] });
    for (const x of [-0.28, 0.28]) body.ball(P.steel, 0.14, [x, 0.5, 0]);
    arm.round(P.wood, [0.025, 0.025, 1.7, 5], [0, 0.05, -0.1]);
    arm.round(P.steel, [0, 0.08, 0.3, 4], [0, 1.03, -0.1]);
  });
}

export const FIGURES = {
  hero: figure({ coat: P.teal }, (head, body) => {
    head.ball(P.woodDark, 0.29, [0, 0.29, 0.06], { detail: 1 });
    head.round(P.red, [0, 0.3, 0.42, 7], [0, 0.62, 0.12], { turn: [0.4, 0, 0] });
    head.ball(P.cream, 0.07, [0, 0.82, 0.2]);
    body.round(P.gold, [0.22, 0.25, 0.12], [0, 0.52, 0]);
    body.box(P.wood, [0.34, 0.34, 0.2], [0, 0.27, 0.28]);
    body.round(P.cream, [0.08, 0.08, 0.42, 6], [0, 0.48, 0.32], { turn: [0, 0, Math.PI / 2] });
  }),
  guard: soldier(P.blue, P.cream),
  captain: soldier(P.red, P.gold),
  keeper: figure({ coat: P.plum, hem: 0.38 }, (head, body, arm) => {
    head.ball(P.cream, 0.3, [0, 0.31, 0.07], { detail: 1 }).ball(P.cream, 0.15, [0, 0.62, 0.14]);
    body.round(P.plum, [0.38, 0.42, 0.26], [0, -0.2, 0]);
    body.round(P.blossom, [0.2, 0.33, 0.2], [0, 0.46, 0]);
    arm.round(P.wood, [0.03, 0.03, 1.3, 5], [0, -0.28, -0.1]).ball(P.gold, 0.08, [0, 0.4, -0.1]);
  }),
  trader: figure({ coat: P.goldDark, skin: P.skinDark, hem: 0.38 }, (head, body) => {
    head.round(P.leaf, [0.42, 0.42, 0.05], [0, 0.44, 0.08], { turn: [0.25, 0, 0] });
    head.round(P.leaf, [0.2, 0.26, 0.22], [0, 0.55, 0.1], { turn: [0.25, 0, 0] });
    head.box(P.ink, [0.26, 0.06, 0.06], [0, 0.15, -0.26]);
    body.box(P.cream, [0.34, 0.42, 0.05], [0, 0.14, -0.31], { turn: [0.28, 0, 0] });
  }),
};
