// What the level editor uses of the inspector beyond its public entry point.
export { focusedIn } from "./focus.js";
export { Handle, type Override } from "./store/handle.js";
export type { Step } from "./store/history.js";
export { Schema } from "./store/schema.js";
export { Store } from "./store/store.js";
export { assetValue, objectValue, type TypedValue } from "./store/transfer.js";
export { shared } from "./styles/shared.js";
export { colors } from "./styles/theme.js";
export { beginDrag, currentDrag } from "./view/drag.js";
export { icon, ICON_PATHS } from "./view/icons.js";
export { onContextMenu, openMenu, type MenuItem, type MenuItems } from "./view/menu.js";
export { Panel } from "./view/panel.js";
export { popup, type Anchor } from "./view/popup.js";
export { domId } from "./view/view.js";
