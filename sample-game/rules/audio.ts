import { component, persistent, Vec3, type Asset, type Int } from "reflectory";
import { mediaOf } from "reflectory/three";
import type { Entity, Lifecycle } from "reflectory/world";
import type { SoundCue } from "../definitions/scripted.js";
import { Settings } from "../settings.js";

/** In metres: an effect carries across its room, and not into the next. */
const EARSHOT = { referenceDistance: 2, maxDistance: 13 };

/** Plays one piece of music at a time, at the volume of the cvar s_music. */
@component
export class Jukebox implements Lifecycle {
  /** A sound's id holds in a restored game, so the music goes on from where it was. */
  @persistent({ hidden: true }) private playing: { id: Int; volume: number } | null = null;

  play(entity: Entity, { asset, looped, volume }: SoundCue): void {
    const media = mediaOf(entity);
    if (this.playing) media.stopSound(this.playing.id);
    this.playing = { id: media.playSound(asset, Vec3.ZERO, true, looped), volume };
    this.onUpdate(entity);
  }

  onUpdate(entity: Entity): void {
    if (!this.playing) return;
    mediaOf(entity).setSoundVolume(this.playing.id, this.playing.volume * Settings.musicVolume);
  }
}

export function playCue(cue: SoundCue, at: Entity): void {
  if (cue.kind === "music") return at.world.all(Jukebox)[0]?.play(at, cue);
  const options = { ...EARSHOT, volume: cue.volume };
  if (cue.looped) mediaOf(at).attachSoundToObjectAndPlay(at, cue.asset, true, options);
  else mediaOf(at).playSound(cue.asset, at.worldTransform().position, false, false, options);
}

/** Plays a voice-over, and gives a function that cuts it short. */
export function speak(voice: Asset<"sound">, speaker: Entity): () => void {
  const media = mediaOf(speaker);
  const id = media.attachSoundToObjectAndPlay(speaker, voice, false, { ...EARSHOT, volume: 0.6 });
  return () => media.stopSound(id);
}
