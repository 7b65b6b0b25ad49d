import type { Problem } from "../../runtime/index.js";
import type { BuildResult } from "./protocol.js";

/** A project as the command hands it to the server. Paths are absolute. */
export interface ServedProject {
  root: string;
  configFile: string | undefined;
  content: string;
  /** The generated indexes, and the project's own editor code. */
  modules: { registry: string; widgets: string; editor: string | undefined };
  /** Gives the paths that an import may stand for, by the tsconfig. It loads the compiler. */
  readAliases(): Promise<(specifier: string) => string[]>;
  /** The documents of the content folder, with links resolved. */
  readContent(): {
    files: { file: string; bytes: Buffer; text?: string; hasComments: boolean }[];
    broken: { file: string; problems: readonly Problem[] }[];
  };
  /** Replaces all the files or none, each in one step. `before` is what it must still hold. */
  replaceAll(files: { file: string; before: Buffer | undefined; after: Uint8Array }[]): void;
  /** Text in the encoding and with the line ends that a file had. */
  encodeLike(original: Buffer, text: string): Buffer;
  /** What is wrong with an asset's location, if anything is. */
  checkLocation(location: string): string | undefined;
  build(): Promise<BuildResult>;
}

/** A request that is turned down, with words for the person who made it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
