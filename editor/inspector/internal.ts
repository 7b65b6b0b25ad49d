// What the level editor uses of the inspector beyond its public entry point.
export { focusedIn } from "./focus.js";
export { statedValues } from "./store/defaults.js";
export { Handle, type Hints, type Override } from "./store/handle.js";
export type { Step } from "./store/history.js";
export { readFields, TolerantWriter } from "./store/reading.js";
export { Schema } from "./store/schema.js";
export { Store } from "./store/store.js";
export { assetValue, objectValue, type TypedValue } from "./store/transfer.js";
export { css, styleSheet } from "./styles/css.js";
export { shared } from "./styles/shared.js";
export { colors } from "./styles/theme.js";
export { beginDrag, currentDrag } from "./view/drag.js";
export { icon, ICON_PATHS } from "./view/icons.js";
export { onContextMenu, openMenu, type MenuItem, type MenuItems } from "./view/menu.js";
export { Panel } from "./view/panel.js";
export { popup, type Anchor } from "./view/popup.js";
export { saveView, Trail } from "./view/trail.js";
export { domId } from "./view/view.js";
