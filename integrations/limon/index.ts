/**
 * Reads and writes the parameter lists in the Limon engine's XML files.
 * @module
 */

export { applyLimonList } from "./apply.js";
export type { LimonFile, LimonList, LimonParameter } from "./model.js";
export { readLimon } from "./read.js";
export { updateLimonList } from "./update.js";
export { writeLimon } from "./write.js";
