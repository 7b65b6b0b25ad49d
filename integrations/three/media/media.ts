import { Vec3, type Asset } from "../../../runtime/index.js";
import { refuse } from "../../../runtime/internal.js";
import { Entity, entityOf, Model, ModelAnimation, type World } from "../../../world/index.js";
import { ModelClip, StartedSound } from "../../../world/internal.js";
import { hostFaults } from "../faults.js";
import { clipHasEnded, isOver } from "./lengths.js";

export interface AnimationOptions {
  speed?: number | undefined;
  /** Where in the animation it starts, in milliseconds. */
  offset?: number | undefined;
}

export interface SoundOptions {
  volume?: number | undefined;
  /** The distance within which the sound has its full volume. */
  referenceDistance?: number | undefined;
  /** The distance at which the sound has faded to silence. */
  maxDistance?: number | undefined;
}

const MIN_SPEED = 0.001;

/**
 * The animation and sound functions of one world. They change only what the world saves, so they work
 * without a host too. Where a model is asked for, an entity stands for its first `Model`.
 */
export class Media {
  readonly #world: World;

  /** @internal */
  constructor(world: World) {
    this.#world = world;
  }

  /** Starts an animation at once. The empty name stops. It gives `false` if there is no model. */
  setModelAnimation(
    model: Model | Entity,
    name: string,
    looped = true,
    options: AnimationOptions = {},
  ): boolean {
    return this.setModelAnimationWithBlend(model, name, looped, 0, options);
  }

  /** The animation that was playing goes on at its own speed, and fades out over `blendTime` ms. */
  setModelAnimationWithBlend(
    model: Model | Entity,
    name: string,
    looped = true,
    blendTime = 100,
    { speed = 1, offset = 0 }: AnimationOptions = {},
  ): boolean {
    const target = modelOf(model);
    if (!target || !atLeast(MIN_SPEED, speed) || !atLeast(0, blendTime, offset)) return false;
    const earlier = target.animation;
    const next = Object.assign(new ModelAnimation(), { name, looped, speed, time: offset });
    if (earlier && blendTime > 0) {
      const { blend: _discarded, ...clip } = earlier;
      next.blend = { from: Object.assign(new ModelClip(), clip), duration: blendTime, elapsed: 0 };
    }
    target.animation = name ? next : null;
    return true;
  }

  /** Sets the speed of the incoming animation. It gives `false` below 0.001, or if none is set. */
  setModelAnimationSpeed(model: Model | Entity, speed: number): boolean {
    const animation = modelOf(model)?.animation;
    if (!animation || !atLeast(MIN_SPEED, speed)) return false;
    animation.speed = speed;
    return true;
  }

  /** The incoming animation's name. It is empty while a custom animation moves the entity. */
  getModelAnimationName(model: Model | Entity): string {
    const name = modelOf(model)?.animation?.name;
    return name && !this.#world.animationOf(model) ? name : "";
  }

  /** Whether an animation that is not looped has reached its end. During a blend, both must have. */
  getModelAnimationFinished(model: Model | Entity): boolean {
    const target = modelOf(model);
    if (!target?.animation) return false;
    const { animation, asset } = target;
    const clips = animation.blend ? [animation, animation.blend.from] : [animation];
    return clips.every((clip) => clipHasEnded(this.#world, asset, clip));
  }

  /**
   * Plays a sound at a place in the world, or at one that moves with the player: +x is to the right
   * of the picture, and -z into it.
   * @returns its id, which is never 0 and holds in a restored game.
   */
  playSound(
    asset: Asset<"sound">,
    position: Readonly<Vec3> = Vec3.ZERO,
    positionRelative = false,
    looped = false,
    options: SoundOptions = {},
  ): number {
    const sound = this.#start(asset, position, looped, options);
    if (positionRelative) sound.anchor = "listener";
    return sound.id;
  }

  /**
   * Plays a sound that follows an entity, or a component's entity, in place of the one it had.
   * @returns its id, or 0 if the object is not in this world.
   */
  attachSoundToObjectAndPlay(
    object: object,
    asset: Asset<"sound">,
    looped = false,
    options: SoundOptions = {},
  ): number {
    const entity = object instanceof Entity ? object : entityOf(object);
    if (!entity?.alive || entity.world !== this.#world) return 0;
    const sound = this.#start(asset, entity.worldTransform().position, looped, options);
    this.detachSoundFromObject(entity);
    sound.anchor = "entity";
    sound.entity = entity;
    return sound.id;
  }

  /** Stops the sound that is attached to an object, and says whether there was one. */
  detachSoundFromObject(object: object): boolean {
    const entity = entityOf(object) ?? object;
    const sound = this.#sounds.find((each) => each.entity === entity);
    return sound !== undefined && this.stopSound(sound.id);
  }

  /** Stops a sound, and returns whether it was playing. */
  stopSound(id: number): boolean {
    const sound = this.#playing(id);
    if (sound) this.#sounds.splice(this.#sounds.indexOf(sound), 1);
    return sound !== undefined;
  }

  /**
   * Sets a sound's volume, where 1 is as recorded. Returns `false` for a negative volume, or if the
   * sound is not playing.
   */
  setSoundVolume(id: number, volume: number): boolean {
    const sound = this.#playing(id);
    if (!sound || !atLeast(0, volume)) return false;
    sound.volume = volume;
    return true;
  }

  isSoundPlaying(id: number): boolean {
    return this.#playing(id) !== undefined;
  }

  get #sounds(): StartedSound[] {
    return this.#world.tree.state.sounds;
  }

  #playing(id: number): StartedSound | undefined {
    return this.#sounds.find((sound) => sound.id === id && !isOver(this.#world, sound));
  }

  #start(asset: string, at: Vec3, looped: boolean, options: SoundOptions): StartedSound {
    const world = this.#world;
    const { state } = world.tree;
    const sound = new StartedSound();
    for (const key of ["volume", "referenceDistance", "maxDistance"] as const) {
      sound[key] = options[key] ?? sound[key];
      if (!atLeast(0, sound[key])) refuse(asset, hostFaults.invalidSoundSetting(key, sound[key]));
    }
    const position = new Vec3(at.x, at.y, at.z);
    Object.assign(sound, { id: ++state.counter, asset, start: world.time, looped, position });
    state.sounds = [...state.sounds.filter((each) => !isOver(world, each)), sound];
    return sound;
  }
}

/**
 * Returns the animation and sound functions of a world, or of an entity's world.
 * @example
 * ```ts
 * const media = mediaOf(entity);
 * const sound = media.attachSoundToObjectAndPlay(entity, "hum", true);
 * media.isSoundPlaying(sound); // gives true
 * ```
 */
export function mediaOf(from: World | Entity): Media {
  return new Media(from instanceof Entity ? from.world : from);
}

/** Takes `null` and `undefined` too: a saved reference is unset once its object is destroyed. */
function modelOf(target: Model | Entity | null | undefined): Model | undefined {
  return target instanceof Entity ? target.get(Model) : (target ?? undefined);
}

function atLeast(min: number, ...values: number[]): boolean {
  return values.every((value) => value >= min && value < Infinity);
}
