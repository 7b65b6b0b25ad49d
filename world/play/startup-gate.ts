// Hooks for code that runs beside a world and needs time to start, such as an interpreter.
import type { World } from "./world.js";

/** Listeners that are called with each world, loaded or restored, before any of its hooks runs. */
export const openListeners: Set<(world: World) => void> = /* @__PURE__ */ new Set();

/** The world that last called an object by a hook whose arguments do not lead to it. */
export const callers: WeakMap<object, World> = /* @__PURE__ */ new WeakMap();

interface Task {
  run(): void;
  /** Whether a restored world would not run the task again, so that a save would lose it. */
  once: boolean;
}

/** Pauses one world while such code starts, and tells that code when the world unloads. */
export class StartupGate {
  #holds = 0;
  readonly #tasks: Task[] = [];
  readonly #unloadListeners: (() => void)[] = [];

  get waiting(): boolean {
    return this.#holds > 0;
  }

  /** Whether a task is deferred that a save game would lose. */
  get blocksSaving(): boolean {
    return this.#tasks.some(({ once }) => once);
  }

  /** Pauses the world until the returned function is called, which runs the deferred tasks in order. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      while (!this.waiting && this.#tasks.length > 0) this.#tasks.shift()!.run();
    };
  }

  /** Runs a task now, or else when the wait is over. Unloading drops it. */
  whenReady(run: () => void, once: boolean): void {
    if (this.waiting) this.#tasks.push({ run, once });
    else run();
  }

  /** Adds a listener, which is called after the world's last hook. */
  onUnload(listener: () => void): void {
    this.#unloadListeners.push(listener);
  }

  unload(): void {
    this.#holds = this.#tasks.length = 0;
    for (const listener of this.#unloadListeners.splice(0)) listener();
  }
}
