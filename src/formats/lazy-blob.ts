/**
 * A blob whose bytes are unpacked, or read from a disk, on demand. Only its own methods know them, so it must not be
 * sent to another thread or made a part of another blob.
 */
export class LazyBlob extends Blob {
  constructor(
    size: number,
    private readonly read: (from: number, to: number) => Promise<ArrayBuffer>,
    /** The same content as a real blob, gzipped where that spares unpacking it all at once. A file on a disk gives itself. */
    readonly stored: () => Promise<Blob> = async () => new Blob([await read(0, size)]),
  ) {
    super();
    Object.defineProperty(this, "size", { value: size });
  }

  override slice(start = 0, end = this.size): Blob {
    const [from, to] = [start, end].map((at) => (at < 0 ? Math.max(0, this.size + at) : Math.min(at, this.size)));
    return new LazyBlob(Math.max(0, to - from), (a, b) => this.read(from + a, from + b));
  }

  override arrayBuffer(): Promise<ArrayBuffer> {
    return this.read(0, this.size);
  }

  override async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await this.arrayBuffer());
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.arrayBuffer());
  }

  override stream(): ReadableStream<Uint8Array<ArrayBuffer>> {
    return new ReadableStream({
      pull: async (controller) => {
        controller.enqueue(await this.bytes());
        controller.close();
      },
    });
  }
}
