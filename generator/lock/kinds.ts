import type { LockedClass } from "./lock.js";

/** The kinds that each place of a world takes, such as an entity's components or a pipeline's stages. */
export const WORLD_PLACES: string[][] = [
  ["component", "actor", "playerExtension"],
  ["renderMethod", "postProcess"],
  ["cameraRig"],
  ["material"],
  ["trigger"],
];

/** The kinds that may stand wherever a world holds this one, if a world has a place for it. */
export function kindsLike(kind: string): string[] | undefined {
  return WORLD_PLACES.find((kinds) => kinds.includes(kind));
}

/** Whether a field of these classes takes this one, as the runtime's `accepts` decides. */
export function takesClass(types: string[], id: string, { kind, bases }: LockedClass): boolean {
  const families = kind === "struct" ? [] : ["reflectory:any", `reflectory:any.${kind}`];
  return types.some((type) => type === id || bases?.includes(type) || families.includes(type));
}
