// What the editor's page uses of the server. It runs in the browser.
export * from "./protocol.js";
