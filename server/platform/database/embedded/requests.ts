/** After a Query, a Sync or a Flush the client waits for an answer. */
const ENDS_A_REQUEST = new Set(Buffer.from("QSH"));

/** Cuts a Postgres client's bytes into requests: its start-up packet, then each run of messages that awaits an answer. */
export class RequestReader {
  #chunks: Buffer[] = [];
  #size = 0;
  /** Where the first message not yet looked at begins, and how many bytes it takes to get further. */
  #offset = 0;
  #needed = 0;
  #started = false;

  *read(chunk: Buffer): Generator<Buffer> {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    // A large message is joined once, when all of it has come.
    if (this.#size < this.#needed) return;
    let bytes = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);

    for (;;) {
      // A message is a type byte, which the start-up packet lacks, and a length that counts itself.
      const lengthAt = this.#offset + (this.#started ? 1 : 0);
      this.#needed = lengthAt + (bytes.length < lengthAt + 4 ? 4 : bytes.readUInt32BE(lengthAt));
      if (bytes.length < this.#needed) break;
      if (this.#started && !ENDS_A_REQUEST.has(bytes.readUInt8(this.#offset))) {
        this.#offset = this.#needed;
        continue;
      }
      yield bytes.subarray(0, this.#needed);
      bytes = bytes.subarray(this.#needed);
      this.#offset = 0;
      this.#started = true;
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#size = bytes.length;
  }
}
