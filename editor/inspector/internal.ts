// What the level editor uses of the inspector beyond its public entry point.
export { Handle } from "./store/handle.js";
export type { Host } from "./store/host.js";
export { Schema } from "./store/schema.js";
export { Store } from "./store/store.js";
export { assetParcel, objectParcel, type Parcel } from "./store/transfer.js";
export { beginDrag } from "./view/drag.js";
export { Panel } from "./view/panel.js";
export { domId } from "./view/view.js";
