// `reflectory build` for the editor's server, which forks this and is sent the diagnostics as data.
// Its arguments are "build" or "try", and then the configuration file if there is one.
import type { Diagnostic } from "../generator/index.js";
import { run } from "./build.js";

const [mode, config] = process.argv.slice(2);
// The server may have stopped meanwhile.
const listen = (diagnostics: readonly Diagnostic[]): unknown =>
  process.send!(diagnostics, () => {});
process.exitCode = await run({ ...(config && { config }), isTrial: mode === "try", listen });
