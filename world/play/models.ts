import { Model } from "../classes/components.js";
import type { Tree } from "./tree.js";

/** Moves the clocks of the active models' animations. A host turns those into poses. */
export function stepModels(tree: Tree, elapsed: number): void {
  for (const { animation } of tree.index.ofClass(Model)) {
    if (!animation) continue;
    animation.time += elapsed * animation.speed;
    const { blend } = animation;
    if (!blend) continue;
    blend.from.time += elapsed * blend.from.speed;
    blend.elapsed += elapsed;
    if (blend.elapsed >= blend.duration) animation.blend = null;
  }
}
