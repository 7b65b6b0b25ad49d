// Makes the sample game's models, textures, sounds and film. They are committed, so run this only
// after changing game-assets/. A new file also needs its entry in sample-game/content/assets.json.
import fs from "node:fs";
import { FIGURES } from "./game-assets/figures.js";
import { FILMS } from "./game-assets/films.js";
import { PROPS } from "./game-assets/props.js";
import { ROOMS } from "./game-assets/rooms.js";
import { SOUNDS } from "./game-assets/sounds.js";
import { TEXTURES } from "./game-assets/textures.js";

for (const [folder, extension, files] of [
  ["models", "glb", { ...FIGURES, ...PROPS, ...ROOMS }],
  ["textures", "png", TEXTURES],
  ["sounds", "wav", SOUNDS],
  ["videos", "svg", FILMS],
]) {
  const target = new URL(`../sample-game/content/assets/${folder}/`, import.meta.url);
  fs.mkdirSync(target, { recursive: true });
  let size = 0;
  for (const [name, data] of Object.entries(files)) {
    fs.writeFileSync(new URL(`${name}.${extension}`, target), data);
    size += data.length;
  }
  console.log(`${folder}: ${Object.keys(files).length} files, ${Math.ceil(size / 1024)} kB`);
}
