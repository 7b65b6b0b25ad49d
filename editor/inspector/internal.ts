// What the level editor uses of the inspector beyond its public entry point.
export { focusedIn } from "./focus.js";
export { Handle } from "./store/handle.js";
export type { Host } from "./store/host.js";
export { Schema } from "./store/schema.js";
export { Store } from "./store/store.js";
export { assetValue, objectValue, type TypedValue } from "./store/transfer.js";
export { beginDrag, DRAG_TYPE } from "./view/drag.js";
export { icon } from "./view/icons.js";
export { contextMenuAt, menuButton, navigateMenu, type MenuItem } from "./view/menu.js";
export { Panel } from "./view/panel.js";
export { domId } from "./view/view.js";
