// Sounds and animations as a world's state. This entry imports nothing of three.js, so Python can use it.
export { mediaOf } from "./media.js";
