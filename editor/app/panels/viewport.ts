import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { reason } from "../../../runtime/internal.js";
import type { App, PanelSpec, Tools } from "../app.js";
import { commandsOf } from "../shell/commands.js";
import { newScene } from "../shell/creating.js";
import { toolButton } from "../shell/icons.js";
import { pipelineOf } from "../viewport/pipeline-view.js";
import { SceneView } from "../viewport/scene-view.js";

const HELP = "Drag to orbit · Right-drag to pan · Scroll to zoom · F to frame";
const UNITS: Record<Tools["mode"], string> = { translate: "m", rotate: "°", scale: "×" };

function toolbar(app: App): TemplateResult {
  const { mode, space, snaps, steps, workLight, pipeline } = app.tools;
  const commands = commandsOf(app);
  const modeButton = (each: Tools["mode"]): unknown => {
    const { label, keys } = commands[each];
    const options = { keys, pressed: mode === each };
    return toolButton(each, label, () => app.setTools({ mode: each }), options);
  };
  const setStep = (event: Event): void => {
    const step = (event.target as HTMLInputElement).valueAsNumber;
    app.setTools(step > 0 ? { steps: { ...steps, [mode]: step }, snaps: true } : {});
  };
  const snap = { pressed: snaps, keys: "or hold Ctrl" };
  return html`<div class="bar floating">
    ${(["translate", "rotate", "scale"] as const).map(modeButton)}
    <hr />
    <button
      class="tool wide"
      title="The axes of the gizmo"
      @click=${() => app.setTools({ space: space === "world" ? "local" : "world" })}
    >
      ${space === "world" ? "World" : "Local"}
    </button>
    <hr />
    ${toolButton("snap", "Snap", () => app.setTools({ snaps: !snaps }), snap)}
    <input
      type="number"
      aria-label="Snap step"
      min="0"
      step="any"
      .value=${live(String(steps[mode]))}
      @change=${setStep}
    /><span class="unit">${UNITS[mode]}</span>
    <hr />
    ${toolButton("light", "Work light", () => app.setTools({ workLight: !workLight }), { pressed: workLight })}
    ${toolButton("pipeline", "Draw with the pipeline", () => app.setTools({ pipeline: !pipeline }), { pressed: pipeline })}
    ${toolButton("frame", "Frame the selection", () => app.requests.send("frame"), { keys: "F" })}
  </div>`;
}

function overlay(app: App, fault: string | undefined): unknown {
  const { editor, playMode } = app;
  if (playMode.isPlaying) return playMode.element;
  if (editor.focus.stage === undefined) {
    return html`<div class="welcome">
      <h2>Build your first level</h2>
      <p>A scene holds the entities of one level. Create one, then drop in models and sounds.</p>
      ${toolButton("add", "New scene", () => newScene(editor), { labelled: true })}
    </div>`;
  }
  if (fault) return html`<div class="welcome"><p>The viewport needs WebGL 2: ${fault}</p></div>`;
  const pipeline = app.tools.pipeline && pipelineOf(editor);
  const help = typeof pipeline === "string" ? `Drawn without the pipeline. ${pipeline}.` : HELP;
  return html`${toolbar(app)}
    <p class="help">${help}</p>`;
}

export const viewportPanel: PanelSpec = {
  id: "viewport",
  title: "Viewport",
  mount(element, app) {
    element.classList.add("viewport");
    let stage: SceneView | undefined;
    let fault: string | undefined;
    try {
      stage = new SceneView(app);
    } catch (error) {
      fault = reason(error);
    }
    return {
      update() {
        const texts = app.playMode.isPlaying ? undefined : stage?.gui.element;
        render(html`${stage?.canvas ?? nothing}${texts ?? nothing}${overlay(app, fault)}`, element);
        stage?.update();
      },
      destroy() {
        app.playMode.stop();
        stage?.dispose();
      },
    };
  },
};
