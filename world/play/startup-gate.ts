// The seam for code that lives beside a world and needs time to start, such as an interpreter.
import type { World } from "./world.js";

/** Each is told of every world, loaded or restored, before any of its hooks runs. */
export const openListeners: Set<(world: World) => void> = /* @__PURE__ */ new Set();

/** The world that last called an object by a hook whose arguments do not lead to it. */
export const callers: WeakMap<object, World> = /* @__PURE__ */ new WeakMap();

interface Task {
  run(): void;
  /** Whether a restored world would not do it again, so that a save would lose it. */
  once: boolean;
}

/** Keeps one world still while its guests start, and tells them when it has gone. */
export class StartupGate {
  #holds = 0;
  readonly #tasks: Task[] = [];
  readonly #farewells: (() => void)[] = [];

  get waiting(): boolean {
    return this.#holds > 0;
  }

  /** Whether something has been put off that no save game can hold. */
  get owing(): boolean {
    return this.#tasks.some(({ once }) => once);
  }

  /** Makes the world wait until the result is called, which then runs what was put off, in order. */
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

  /** `farewell` is called after the world's last hook. */
  onUnload(farewell: () => void): void {
    this.#farewells.push(farewell);
  }

  unload(): void {
    this.#holds = this.#tasks.length = 0;
    for (const farewell of this.#farewells.splice(0)) farewell();
  }
}
