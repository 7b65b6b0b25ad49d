export { applyLimonList } from "./apply.js";
export type { LimonFile, LimonList, LimonParameter } from "./model.js";
export { readLimon } from "./read.js";
export { updateLimonList } from "./update.js";
export { writeLimon } from "./write.js";
