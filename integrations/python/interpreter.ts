import type { PyCallable } from "pyodide/ffi";
import type { Parameter } from "../../runtime/index.js";
import { createHost, type HostContext } from "./host.js";
import { startPyodide, type Streams } from "./pyodide.js";
import type { PythonClass } from "./record.js";

export interface Source {
  /** The module name that other scripts import. */
  name: string;
  location: string;
  text: string;
  /** Why the script could not be read. Importing it then fails with this text. */
  failure?: string;
}

/** An extension, as its script defines it today. */
export interface Described {
  name: string;
  line: number;
  options: { id: string; kind: string; label?: string; was?: string[]; retired?: string[] };
  methods: string[];
  parameters: Parameter[];
}

/** What a script raised. */
export class ScriptError extends Error {
  override readonly name: string = "ScriptError";

  constructor(
    readonly location: string | undefined,
    readonly line: number | undefined,
    readonly summary: string,
    readonly traceback: string,
  ) {
    const place = location === undefined ? "" : `${location}:${line ?? 1}: `;
    super(`${place}${summary}\n${traceback}`.trimEnd());
  }
}

/** One instance of Pyodide with a project's scripts. `_bridge.py` is the other side. */
export class Interpreter {
  /** The one proxy of a Python object that is held here. */
  #serve: PyCallable | undefined;
  #failure: ScriptError | undefined;
  #depth = 0;
  #closing = false;

  static async start(
    sources: readonly Source[],
    context: HostContext,
    streams: Streams = {},
  ): Promise<Interpreter> {
    const pyodide = await startPyodide(streams);
    const self = new Interpreter();
    const failed = (...details: ConstructorParameters<typeof ScriptError>): void => {
      self.#failure = new ScriptError(...details);
    };
    const connect: PyCallable = pyodide.runPython("__import__('reflectory')._bridge.connect");
    self.#serve = connect({ ...createHost(context), failed });
    connect.destroy();
    for (const { name, location, text, failure } of sources) {
      self.#request("add", name, location, text.replace(/^\uFEFF/, ""), failure);
    }
    return self;
  }

  /**
   * Imports a script, unless that has happened.
   * @throws {ScriptError}
   */
  describe(script: string): Described[] {
    return this.#request("describe", script) as Described[];
  }

  /** @throws {ScriptError} */
  call(object: object, { script, name }: PythonClass, method: string, given: unknown[]): unknown {
    return this.#request("call", object, script, name, method, ...given);
  }

  /** Updates an object from a Python instance that keeps its own parameter vector. */
  sync(object: object): void {
    this.#request("sync", object);
  }

  /** Frees Pyodide as soon as no script is running. A script may have unloaded its own world. */
  close(): void {
    this.#closing = true;
    const serve = this.#serve;
    if (this.#depth > 0 || !serve) return;
    this.#serve = undefined;
    try {
      serve("close");
      serve.destroy();
    } catch {
      // After a fatal error Pyodide refuses all calls, and has nothing left to free.
    }
  }

  #request(job: string, ...given: unknown[]): unknown {
    this.#depth++;
    try {
      const result: unknown = this.#serve!(job, ...given);
      const failure = this.#failure;
      this.#failure = undefined;
      if (failure) throw failure;
      return result;
    } finally {
      this.#depth--;
      if (this.#closing) this.close();
    }
  }
}
