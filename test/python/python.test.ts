// One file, so that Pyodide boots once for all of these.
import "./cases/playing.js";
import "./cases/values.js";
import "./cases/bad-input.js";
import "./cases/commands.js";
