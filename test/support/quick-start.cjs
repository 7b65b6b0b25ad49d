// Loaded first by each worker and by every Node process that a test starts. It changes how soon
// V8 compiles code, and nothing of what the code does. Node 22 has a compile cache of its own.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const v8 = require("node:v8");
const vm = require("node:vm");

const COMPILER = /[\\/]node_modules[\\/].*[\\/](typescript|_tsc|ts-morph-common)\.js$/;
const CACHE = path.join(__dirname, "../../node_modules/.cache/compiled");

if (process.versions.node.startsWith("20.")) {
  // A command ends before most of its optimized code has paid for itself.
  v8.setFlagsFromString("--interrupt-budget=1000000");
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, file, ...rest) {
    if (!COMPILER.test(file)) return compile.call(this, source, file, ...rest);
    const load = compileWithCache(source, file);
    const { exports } = this;
    return load.call(exports, exports, Module.createRequire(file), this, file, path.dirname(file));
  };
}

/** Bytecode is valid for one source, and one V8 with one set of flags. */
function compileWithCache(source, file) {
  const { size, mtimeMs } = fs.statSync(file);
  const cache = path.join(
    CACHE,
    [path.basename(file), size, mtimeMs, v8.cachedDataVersionTag()].join("-"),
  );
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new vm.Script(Module.wrap(source), { filename: file, cachedData });
  // At the end, so that it has the functions that were called too.
  if (!cachedData) process.once("exit", () => store(cache, script.createCachedData()));
  return script.runInThisContext();
}

function store(cache, bytes) {
  fs.mkdirSync(CACHE, { recursive: true });
  const staged = `${cache}.${process.pid}`;
  fs.writeFileSync(staged, bytes);
  fs.renameSync(staged, cache);
}
