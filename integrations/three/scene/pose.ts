import {
  PropertyBinding,
  Quaternion,
  type AnimationClip,
  type Interpolant,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
} from "three";
import type { ModelAnimation } from "../../../world/index.js";
import type { ModelClip } from "../../../world/internal.js";

/** One property of one node that some clip animates. */
interface Channel {
  node: Object3D;
  rest: number[];
  isRotation: boolean;
  write(values: number[]): void;
}

interface BoundClip {
  /** In seconds. */
  duration: number;
  tracks: Map<Channel, Interpolant>;
  nodes: Set<Object3D>;
}

/**
 * Poses one copy of a model. A pose depends on the saved state alone and never on earlier frames,
 * which is why this samples the tracks itself and has no `AnimationMixer`.
 */
export class Poser {
  readonly #channels = new Map<string, Channel>();
  readonly #bound = new Map<string, BoundClip | undefined>();

  /** `onUnknown` is called once for each name that the model has no clip for. */
  constructor(
    private readonly root: Object3D,
    private readonly clips: readonly AnimationClip[],
    private readonly onUnknown: (name: string) => void,
  ) {}

  pose(animation: ModelAnimation | null): void {
    const blend = animation?.blend;
    const incoming = animation ? this.#bind(animation.name) : undefined;
    const outgoing = blend ? this.#bind(blend.from.name) : undefined;
    const weight = blend && blend.elapsed < blend.duration ? blend.elapsed / blend.duration : 1;
    for (const channel of this.#channels.values()) {
      const to = incoming && sample(channel, incoming, animation!);
      const from = outgoing && sample(channel, outgoing, blend!.from);
      // A bone that only one side animates takes that side.
      channel.write(from && to ? mix(channel, from, to, weight) : (to ?? from ?? channel.rest));
    }
  }

  #bind(name: string): BoundClip | undefined {
    if (this.#bound.has(name)) return this.#bound.get(name);
    const clip = this.clips.find((each) => each.name === name);
    const tracks = new Map<Channel, Interpolant>();
    for (const track of clip?.tracks ?? []) {
      const channel = this.#channels.get(track.name) ?? openChannel(this.root, track.name);
      if (!channel) continue;
      this.#channels.set(track.name, channel);
      tracks.set(channel, (track as Sampled).createInterpolant());
    }
    const nodes = new Set([...tracks.keys()].map(({ node }) => node));
    this.#bound.set(name, clip && { duration: clip.duration, tracks, nodes });
    if (!clip && name) this.onUnknown(name);
    return this.#bound.get(name);
  }
}

/** Every track has this untyped method. The glTF loader replaces it for cubic splines. */
type Sampled = KeyframeTrack & { createInterpolant(): Interpolant };

function openChannel(root: Object3D, path: string): Channel | undefined {
  const { nodeName, propertyName: key } = PropertyBinding.parseTrackName(path);
  const node = PropertyBinding.findNode(root, nodeName) as Object3D | null;
  if (node && (key === "position" || key === "quaternion" || key === "scale")) {
    const write = (values: number[]): unknown => node[key].fromArray(values);
    return { node, rest: [...node[key]], isRotation: key === "quaternion", write };
  }
  const weights = key === "morphTargetInfluences" && (node as Mesh | null)?.morphTargetInfluences;
  if (!node || !weights) return undefined;
  const write = (values: number[]): unknown => Object.assign(weights, values);
  return { node, rest: [...weights], isRotation: false, write };
}

/** `undefined` if the clip leaves the channel's whole node alone. */
function sample(channel: Channel, clip: BoundClip, state: ModelClip): number[] | undefined {
  if (!clip.nodes.has(channel.node)) return undefined;
  const seconds = state.time / 1000;
  // Past its last key a track holds that key.
  const time = state.looped && clip.duration > 0 ? seconds % clip.duration : seconds;
  const values = clip.tracks.get(channel)?.evaluate(time);
  return values ? Array.from(values) : channel.rest;
}

function mix({ isRotation }: Channel, from: number[], to: number[], weight: number): number[] {
  if (!isRotation) return from.map((value, index) => value + (to[index]! - value) * weight);
  const turn = new Quaternion().fromArray(from).slerp(new Quaternion().fromArray(to), weight);
  return turn.normalize().toArray();
}
