// Vite 5 refuses a CommonJS configuration that requires an ES module, though Node can load one.
import plugin = require("./index.js");
export = plugin;
