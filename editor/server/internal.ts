// What the editor's page uses of the server. It runs in the browser.
export {
  API,
  TOKEN_HEADER,
  type BuildResult,
  type FileBody,
  type FileChange,
  type Listing,
  type ProjectInfo,
  type SaveResult,
  type StoredFile,
} from "./protocol.js";
