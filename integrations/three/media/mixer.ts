import { Matrix4, Vector3 } from "three";
import { entityOf, Sound, type World } from "../../../world/index.js";
import type { StartedSound } from "../../../world/internal.js";
import type { Assets } from "../assets/assets.js";
import { isOver, soundHasEnded } from "./lengths.js";
import { Voice, type Placement } from "./voice.js";

interface Track {
  asset: string;
  /** The world's time when it began. */
  start: number;
  voice?: Voice | undefined;
  /** The position in the world. It is kept after the entity that the sound follows is gone. */
  position?: Vector3;
}

/** A sound that is this late, in milliseconds, is still heard from its beginning. */
const GRACE = 100;

/** Plays a world's sounds: its `Sound` components, and those that its code started. */
export class Mixer {
  /** Every sound passes through it. */
  readonly output: GainNode;
  readonly #tracks = new Map<Sound | StartedSound, Track>();
  readonly #toListener = new Matrix4();

  constructor(
    private readonly context: BaseAudioContext,
    private readonly assets: Assets,
  ) {
    this.output = new GainNode(context);
    this.output.connect(context.destination);
  }

  update(world: World | undefined): void {
    const playing = new Set<Sound | StartedSound>();
    if (world) {
      this.#placeListener(world);
      for (const sound of world.all(Sound))
        if (this.#updateComponent(world, sound)) playing.add(sound);
      const { state } = world.tree;
      state.sounds = state.sounds.filter((sound) => this.#updateStarted(world, sound));
      for (const sound of state.sounds) playing.add(sound);
    }
    for (const [sound, { voice }] of this.#tracks) {
      if (!playing.has(sound) && this.#tracks.delete(sound)) voice?.stop();
    }
  }

  dispose(): void {
    this.update(undefined);
    this.output.disconnect();
  }

  /** Puts the listener at the player, facing as the camera does, so left on screen sounds left. */
  #placeListener({ camera, player }: World): void {
    this.#toListener
      .identity()
      .lookAt(new Vector3(), new Vector3().copy(camera.direction), new Vector3().copy(camera.up))
      .setPosition(new Vector3().copy(player?.worldTransform().position ?? camera.position))
      .invert();
  }

  /** Updates a `Sound` component's voice, and returns whether it is still playing. */
  #updateComponent(world: World, sound: Sound): boolean {
    const { asset, looped } = sound;
    if (!sound.playing || !asset) return false;
    const track = this.#track(sound, world.time);
    // A sound's time starts once it has loaded. A loop that is switched off finishes its round.
    const length = (this.assets.sound(asset).value?.duration ?? 0) * 1000;
    if (this.assets.sound(asset).value === undefined) track.start = world.time;
    else if (looped && length > 0) track.start = world.time - ((world.time - track.start) % length);
    if (soundHasEnded(world, { asset, looped, start: track.start })) {
      this.#tracks.delete(sound);
      return (sound.playing = false);
    }
    const at = sound.positional ? entityOf(sound)!.worldTransform().position : undefined;
    const position = at && new Vector3().copy(at).applyMatrix4(this.#toListener);
    this.#play(world, track, { ...sound, position });
    return true;
  }

  /** Updates the voice of a sound that code started, and returns whether it is still playing. */
  #updateStarted(world: World, sound: StartedSound): boolean {
    if (isOver(world, sound)) {
      // The audio clock is a little behind the world's, so the voice is left to reach its own end.
      if (!sound.looped) this.#tracks.delete(sound);
      return false;
    }
    const { anchor, entity } = sound;
    const track = this.#track(sound, sound.start);
    track.position ??= new Vector3().copy(sound.position);
    if (entity?.alive) track.position.copy(entity.worldTransform().position);
    const position = track.position.clone();
    if (anchor !== "listener") position.applyMatrix4(this.#toListener);
    this.#play(world, track, { ...sound, position });
    return true;
  }

  #track(sound: Sound | StartedSound, start: number): Track {
    const known = this.#tracks.get(sound);
    if (known?.asset === sound.asset) return known;
    known?.voice?.stop();
    const track: Track = { asset: sound.asset, start };
    this.#tracks.set(sound, track);
    return track;
  }

  #play(world: World, track: Track, placement: Placement): void {
    const buffer = track.asset && this.assets.sound(track.asset).value;
    if (!buffer) return;
    if (track.voice?.canPlay(buffer, placement)) return track.voice.place(placement);
    // Until the browser allows sound, voices would pile up and then all be heard at once.
    if (this.context instanceof AudioContext && this.context.state !== "running") return;
    track.voice?.stop();
    const age = world.time - track.start;
    const offset = age > GRACE ? (age / 1000) % buffer.duration : 0;
    track.voice = new Voice(this.output, buffer, offset, placement);
  }
}
