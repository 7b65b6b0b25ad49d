// One file, so that all cases share one generated project and one browser.
import "./cases/animation.js";
import "./cases/assets.js";
import "./cases/loop.js";
import "./cases/scene.js";
import "./cases/shading.js";
import "./cases/sound.js";
import "./cases/values.js";
import { useHost } from "./support.js";

useHost();
