/** For each byte and each count of bytes after it, up to 7, what it adds to the checksum. */
let table: Int32Array | undefined;

function makeTable(): Int32Array {
  const made = new Int32Array(8 * 256);
  for (let index = 0; index < made.length; index++) {
    let crc = index < 256 ? index : made[index - 256]!;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    made[index] = crc;
  }
  return made;
}

/** The CRC-32 of zlib and PNG, eight bytes at a time. Browsers have none built in. */
export function crc32(bytes: Uint8Array): number {
  const t = (table ??= makeTable());
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (const end = bytes.length - 7; at < end; at += 8) {
    const low = crc ^ view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    crc =
      t[1792 + (low & 255)]! ^
      t[1536 + ((low >>> 8) & 255)]! ^
      t[1280 + ((low >>> 16) & 255)]! ^
      t[1024 + (low >>> 24)]! ^
      t[768 + (high & 255)]! ^
      t[512 + ((high >>> 8) & 255)]! ^
      t[256 + ((high >>> 16) & 255)]! ^
      t[high >>> 24]!;
  }
  for (; at < bytes.length; at++) crc = (crc >>> 8) ^ t[(crc ^ bytes[at]!) & 255]!;
  return ~crc >>> 0;
}
