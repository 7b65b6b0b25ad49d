// Only a host has the asset files, so only it knows when an animation or a sound ends. Without a
// host both take no time, so a game that waits for an end goes on.
import type { ModelClip, StartedSound } from "../../../world/internal.js";
import type { Game, World } from "../../../world/index.js";
import type { Assets } from "../assets/assets.js";
import type { Overlay } from "../scene/overlay.js";

/** What the host of each mounted game offers to its worlds. */
export const mounted: WeakMap<Game, { assets: Assets; overlay: Overlay }> = new WeakMap();

export function clipHasEnded(world: World, asset: string, clip: ModelClip): boolean {
  if (clip.looped) return false;
  const handle = asset ? mounted.get(world.game)?.assets.model(asset) : undefined;
  if (handle && !handle.value) return false;
  const seconds = handle?.value?.clips.find(({ name }) => name === clip.name)?.duration ?? 0;
  // glTF has single precision, in which 0.8 seconds are a little more than 800 ms.
  return Math.fround(clip.time / 1000) >= seconds;
}

export function soundHasEnded(
  world: World,
  sound: Pick<StartedSound, "asset" | "looped" | "start">,
): boolean {
  if (sound.looped) return false;
  const handle = sound.asset ? mounted.get(world.game)?.assets.sound(sound.asset) : undefined;
  if (handle && handle.value === undefined) return false;
  return world.time - sound.start > (handle?.value?.duration ?? 0) * 1000;
}

/** A loop ends with the entity that it follows. Any other sound plays out where that last stood. */
export function isOver(world: World, sound: StartedSound): boolean {
  const orphaned = sound.anchor === "entity" && !sound.entity?.alive;
  return (orphaned && sound.looped) || soundHasEnded(world, sound);
}
