import type { Vector3Like } from "three";

/** How a sound is heard now. */
export interface Placement {
  volume: number;
  looped: boolean;
  /** Relative to the listener. Without it, the sound is not panned and does not fade. */
  position: Vector3Like | undefined;
  referenceDistance: number;
  maxDistance: number;
}

/** The time constant, in seconds, with which changes are smoothed so that they do not click. */
const SMOOTHING = 0.01;

/** One playing of a buffer. The context's listener stays at its origin, and the sounds move. */
export class Voice {
  readonly #source: AudioBufferSourceNode;
  readonly #gain: GainNode;
  readonly #panner: PannerNode | undefined;
  readonly #targets = new Map<AudioParam, number>();

  /** `offset` is in seconds. */
  constructor(output: AudioNode, buffer: AudioBuffer, offset: number, placement: Placement) {
    const { context } = output;
    this.#source = new AudioBufferSourceNode(context, { buffer });
    this.#gain = new GainNode(context);
    // Only the linear model falls silent at `maxDistance`.
    this.#panner = placement.position && new PannerNode(context, { distanceModel: "linear" });
    const last = this.#panner ? this.#gain.connect(this.#panner) : this.#gain;
    this.#source.connect(this.#gain);
    last.connect(output);
    this.#source.addEventListener("ended", () => last.disconnect());
    this.place(placement);
    this.#source.start(0, offset);
  }

  /** Whether this voice can go on with that buffer and placement, or has to be replaced. */
  canPlay(buffer: AudioBuffer, { position }: Placement): boolean {
    return buffer === this.#source.buffer && !position === !this.#panner;
  }

  place({ volume, looped, position, referenceDistance, maxDistance }: Placement): void {
    this.#source.loop = looped;
    this.#set(this.#gain.gain, Math.max(0, volume));
    const panner = this.#panner;
    if (!panner || !position) return;
    // Web Audio throws on a negative distance, and divides by the difference of the two.
    panner.refDistance = clamp(referenceDistance, 0, 1e9);
    panner.maxDistance = clamp(maxDistance, panner.refDistance + 0.001, 2e9);
    this.#set(panner.positionX, position.x);
    this.#set(panner.positionY, position.y);
    this.#set(panner.positionZ, position.z);
  }

  stop(): void {
    this.#set(this.#gain.gain, 0);
    this.#source.stop(this.#source.context.currentTime + 5 * SMOOTHING);
  }

  #set(param: AudioParam, value: number): void {
    const earlier = this.#targets.get(param);
    if (value === earlier || !Number.isFinite(Math.fround(value))) return;
    this.#targets.set(param, value);
    if (earlier === undefined) param.value = value;
    else param.setTargetAtTime(value, this.#source.context.currentTime, SMOOTHING);
  }
}

function clamp(value: number, min: number, max: number): number {
  return value > min ? Math.min(value, max) : min;
}
