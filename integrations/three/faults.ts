import { anyOf, defineFaults, quote, reason } from "../../runtime/internal.js";

/** The faults of the three.js host and of its assets. */
export const hostFaults = /* @__PURE__ */ defineFaults({
  invalidHostSetting: (value: number) => `It cannot be ${value}`,
  outdatedThree: (why: string) => why,
  unfetchedAsset: (location: string, error: unknown) =>
    `${location} could not be fetched: ${reason(error)}`,
  undecodedAsset: (location: string, type: string, error: unknown) =>
    `${location} could not be decoded as a ${type}: ${reason(error)}`,
  unknownClip: (name: string, known: string[]) =>
    `It has no animation ${quote(name)}. ${known.length > 0 ? `Try ${anyOf(known)}` : "It has none at all"}`,
  alreadyMounted: "This game is mounted already. Dispose of that host first",
  noWebGl: (error: unknown) =>
    `The game needs WebGL 2, which this browser denies: ${reason(error)}`,
  invalidSoundSetting: (key: string, value: number) => `A sound's ${key} cannot be ${value}`,
  shaderOutsideStage: "A shader can only be applied by a pipeline's stage",
  noFragmentShader: "This object has no fragmentShader",
  emptyStage: "It needs a fragmentShader or a renderFrame",
  unusablePicture: "It is missing, or could not be decoded as a picture",
  brokenShader: (log: string | undefined) => `Its shader does not compile: ${log}`,
  unknownAsset: (type: string) => `The manifest has no such ${type}`,
  misusedAsset: (wanted: string, found: string) =>
    `It is used as a ${wanted}, but its type is ${quote(found)}`,
});
