import type { PanelSpec, PanelView } from "../app.js";

/** The graph panel. Its libraries are some 200 modules, so they are loaded when it is first shown. */
export const graphPanel: PanelSpec = {
  id: "graph",
  title: "Graph",
  share: 0.5,
  mount(element, app) {
    let view: Required<PanelView> | undefined;
    let isClosed = false;
    import("./panel.js")
      .then(({ GraphPanel }) => isClosed || (view = new GraphPanel(element, app)).update())
      .catch((error: unknown) => app.editor.fail(error));
    return {
      update: () => view?.update(),
      destroy() {
        isClosed = true;
        view?.destroy();
      },
    };
  },
};
