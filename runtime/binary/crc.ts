/** For each byte and each count of bytes after it, up to 15, what it adds to the checksum. */
const table = /* @__PURE__ */ new Int32Array(16 * 256);

function fillTable(): void {
  for (let index = 0; index < table.length; index++) {
    let crc = index < 256 ? index : table[index - 256]!;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    table[index] = crc;
  }
}

/** What four bytes add, where the last of them has its row of the table at `start`. */
function ofWord(word: number, start: number): number {
  return (
    table[start + 768 + (word & 255)]! ^
    table[start + 512 + ((word >>> 8) & 255)]! ^
    table[start + 256 + ((word >>> 16) & 255)]! ^
    table[start + (word >>> 24)]!
  );
}

/** The CRC-32 of zlib and PNG, of the bytes from `at` on. It takes 16 at a time. Browsers have none built in. */
export function crc32(view: DataView, at: number): number {
  if (table[1] === 0) fillTable();
  const end = view.byteLength;
  let crc = -1;
  for (; at + 16 <= end; at += 16) {
    crc =
      ofWord(view.getInt32(at + 12, true), 0) ^
      ofWord(view.getInt32(at + 8, true), 1024) ^
      ofWord(view.getInt32(at + 4, true), 2048) ^
      ofWord(view.getInt32(at, true) ^ crc, 3072);
  }
  for (; at < end; at++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(at)) & 255]!;
  return ~crc >>> 0;
}
