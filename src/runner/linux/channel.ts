import { checked, close, ERRNO, errno, recv, send, socketpair } from './libc.ts';
import { readable } from './poller.ts';

const [AF_UNIX, SOCK_STREAM, SOCK_CLOEXEC] = [1, 1, 0o2000000];
const [MSG_DONTWAIT, MSG_NOSIGNAL] = [0x40, 0x4000];

/** Lines to and from a shell. A socket, because a pipe could be reopened through /proc by a confined program. */
export class Channel {
  /** For the shell. Release it once the shell has its copy. */
  readonly farEnd: number;
  readonly #nearEnd: number;
  readonly #buffer: Buffer = Buffer.alloc(256);
  #unread = '';

  constructor() {
    const ends = new Int32Array(2);
    checked('socketpair', socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends));
    [this.#nearEnd, this.farEnd] = ends;
  }

  /** False if nobody is left to hear it. */
  sendLine(line: string): boolean {
    const sizeBytes = Buffer.byteLength(line) + 1;
    return send(this.#nearEnd, `${line}\n`, sizeBytes, MSG_NOSIGNAL) === sizeBytes;
  }

  /** Undefined once every holder of the far end is gone. */
  async receiveLine(): Promise<string | undefined> {
    for (;;) {
      const end = this.#unread.indexOf('\n');
      if (end >= 0) {
        const line = this.#unread.slice(0, end);
        this.#unread = this.#unread.slice(end + 1);
        return line;
      }
      const length = recv(this.#nearEnd, this.#buffer, this.#buffer.length, MSG_DONTWAIT);
      if (length > 0) this.#unread += this.#buffer.toString('latin1', 0, length);
      else if (length < 0 && errno() === ERRNO.EAGAIN) await readable(this.#nearEnd);
      else return undefined;
    }
  }

  releaseFarEnd(): void {
    close(this.farEnd);
  }

  close(): void {
    close(this.#nearEnd);
  }
}
