// Object ids in a world. An object of the scene keeps its id. A spawn's root is "/N", and its other
// objects "/N/<id in the prefab>". An object that the game created is "//N", renumbered in each
// save.

export const CREATED_PREFIX = "//";

/** The id of the spawn that an object belongs to. */
export function spawnOf(id: string): string | undefined {
  return /^\/\d+/.exec(id)?.[0];
}
