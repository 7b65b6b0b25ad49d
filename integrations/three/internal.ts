export { Assets } from "./assets/assets.js";
export { copyColor } from "./convert.js";
export { hostFaults } from "./faults.js";
export { GuiLayer } from "./scene/gui.js";
export { Presenter } from "./scene/presenter.js";
export { Materials } from "./shading/materials.js";
