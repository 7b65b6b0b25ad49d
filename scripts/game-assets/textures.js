// The floors' tiles, the items' icons, the portraits and the halo of a flame.
import { PALETTE as P, seeded } from "./palette.js";
import { ALL, diamond, disc, picture, png, slab } from "./picture.js";

const random = seeded(11);
const scatter = (count, paint) =>
  Array.from({ length: count }, () => paint(0.12 + random() * 0.76, 0.12 + random() * 0.76)).flat();

const grass = () => [
  [P.grass, ALL],
  ...scatter(3, (x, y) => [["#679555", diamond(x, y, 0.12)]]),
  ...scatter(4, (x, y) => [["#7dab62", disc(x, y, 0.018, 0.06)]]),
];
const flowers = (color) => [
  ...grass(),
  ...scatter(3, (x, y) => [
    [color, disc(x, y, 0.06)],
    [P.gold, disc(x, y, 0.025)],
  ]),
];
const path = (split) => [
  ["#7d8a5f", ALL],
  ["#c9b496", slab(0.04, 0.04, split - 0.03, 0.5, 0.1)],
  ["#b9a68f", slab(split + 0.03, 0.04, 0.96, 0.5, 0.1)],
  ["#bfae9a", slab(0.04, 0.56, 0.97 - split, 0.96, 0.1)],
  ["#d0bb9b", slab(1.03 - split, 0.56, 0.96, 0.96, 0.1)],
];
const paving = (joint, color) => [
  [joint, ALL],
  [color, slab(0.025, 0.025, 0.975, 0.975, 0.06)],
];
const carpet = (hem, seam) => [
  ["#9c3544", ALL],
  [P.goldDark, slab(hem - 0.04, 0, hem + 0.04, 1)],
  ["#c2594e", diamond(seam, 0.5, 0.42)],
  ["#9c3544", diamond(seam, 0.5, 0.3)],
  [P.goldDark, diamond(seam, 0.5, 0.12)],
];

/** A room names these by their place in the list, as a hexadecimal digit. */
const TILES = [
  grass(),
  grass(),
  flowers(P.cream),
  flowers(P.blossom),
  path(0.6),
  path(0.38),
  paving("#5c566f", "#8f88a1"),
  paving("#5c566f", "#7d7692"),
  carpet(0.12, 1),
  carpet(0.88, 0),
  paving("#9c8570", "#cdb491"),
  [
    ...paving("#9c8570", "#c2a685"),
    ["#5f9c98", diamond(0.5, 0.5, 0.26)],
    [P.cream, diamond(0.5, 0.5, 0.1)],
  ],
];

/** It has no mouth: the dialogue draws that, from the visemes. */
function portrait(skin, coat, behind, before) {
  const eyes = [0.4, 0.6].map((x) => [P.ink, disc(x, 0.5, 0.025, 0.04)]);
  const face = [
    [coat, disc(0.5, 1.08, 0.42, 0.3)],
    [skin, disc(0.5, 0.53, 0.26, 0.28)],
  ];
  return picture(128, [[...behind, ...face, ...eyes, ...before]]);
}

const icon = (...layers) => picture(64, [layers]);

export const TEXTURES = {
  tiles: picture(64, TILES, 4),
  halo: png(64, 64, (x, y) => {
    const falloff = Math.max(0, 1 - Math.hypot(x - 31.5, y - 31.5) / 32);
    return [255, 255, 255, 255 * falloff ** 2];
  }),
  "coin-icon": icon(
    [P.goldDark, disc(0.5, 0.5, 0.42)],
    [P.gold, disc(0.5, 0.5, 0.34)],
    [P.goldDark, slab(0.44, 0.3, 0.56, 0.7, 0.04)],
  ),
  "key-icon": icon(
    [P.gold, (x, y) => disc(0.26, 0.5, 0.22)(x, y) && !disc(0.26, 0.5, 0.1)(x, y)],
    [P.gold, slab(0.42, 0.44, 0.96, 0.56, 0.03)],
    [P.gold, slab(0.68, 0.5, 0.77, 0.72)],
    [P.gold, slab(0.85, 0.5, 0.94, 0.76)],
  ),
  "oil-icon": icon(
    [P.steel, slab(0.39, 0.16, 0.61, 0.5)],
    [P.wood, slab(0.42, 0.04, 0.58, 0.2, 0.03)],
    [P.steel, disc(0.5, 0.64, 0.32)],
    [P.goldDark, (x, y) => y > 0.54 && disc(0.5, 0.64, 0.27)(x, y)],
    [P.cream, disc(0.38, 0.68, 0.04, 0.07)],
  ),
  "tinder-icon": icon(
    ["#ee8033", diamond(0.5, 0.28, 0.24)],
    ["#ee8033", disc(0.5, 0.38, 0.19)],
    [P.gold, disc(0.5, 0.42, 0.1, 0.14)],
    [P.wood, slab(0.14, 0.56, 0.86, 0.92, 0.06)],
    [P.steel, slab(0.14, 0.66, 0.86, 0.74)],
  ),
  "keeper-portrait": portrait(
    P.skin,
    P.plum,
    [
      [P.cream, disc(0.5, 0.16, 0.13)],
      [P.cream, disc(0.5, 0.48, 0.32)],
    ],
    [
      ...[0.36, 0.64].map((x) => [P.cream, disc(x, 0.32, 0.16, 0.09)]),
      ...[0.33, 0.67].map((x) => [P.blossom, disc(x, 0.6, 0.045)]),
    ],
  ),
  "trader-portrait": portrait(
    P.skinDark,
    P.goldDark,
    [],
    [
      [P.leaf, slab(0.28, 0.08, 0.72, 0.34, 0.1)],
      [P.leaf, disc(0.5, 0.33, 0.42, 0.07)],
      ...[0.43, 0.57].map((x) => [P.ink, disc(x, 0.61, 0.085, 0.03)]),
    ],
  ),
};
