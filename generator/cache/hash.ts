/** A fingerprint of content. It guards against accidents, so a short and fast one serves. */
export function hash(content: string | Uint8Array): string {
  // Importing the module instead would load Web Crypto too, which a short run notices.
  return process.getBuiltinModule("node:crypto").hash("sha1", content, "base64url").slice(0, 16);
}
