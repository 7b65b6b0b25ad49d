/**
 * The three.js host, which shows a world in a page and plays its sounds.
 * @module
 */

export { mountGame, type Host, type HostOptions } from "./host/host.js";
export { mediaOf, type Media } from "./media/media.js";
export type { Graphics } from "./render/painter.js";
export { overlayOf, type Overlay } from "./scene/overlay.js";
export type { Shader } from "./shading/live-material.js";
