// Every colour of the sample game's models and pictures, in sRGB.
export const PALETTE = {
  stone: "#a79fb0",
  stoneDark: "#7b7590",
  sand: "#d8bf9c",
  rock: "#5f5a78",
  grass: "#6d9c5a",
  leaf: "#4f8f5c",
  leafLight: "#86b862",
  blossom: "#f0a3ad",
  wood: "#a46d45",
  woodDark: "#6d4631",
  iron: "#474a5e",
  steel: "#b9c3d6",
  gold: "#ffc53d",
  goldDark: "#d98e1f",
  red: "#b8404a",
  blue: "#3f68b0",
  teal: "#2fa39a",
  plum: "#7d4f9b",
  cream: "#f7ecd4",
  skin: "#f2bd96",
  skinDark: "#b97d56",
  ink: "#272238",
};

/** Numbers from 0 to 1 that are the same on each run, so that the files are too. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
