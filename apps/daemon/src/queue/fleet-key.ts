import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const [CIPHER, NONCE_BYTES, TAG_BYTES] = ['aes-256-gcm', 12, 16] as const;

/** The fleet's key. Whatever passes through Redis is sealed with it, and so are a queued run's secrets. */
export class FleetKey {
  /** The start of every name in Redis, so that fleets with different keys can share a server. */
  readonly prefix: string;
  readonly #cipherKey: Buffer;

  constructor(secret: string) {
    const derive = (use: string) => Buffer.from(hkdfSync('sha256', secret, 'reprise', use, 32));
    this.prefix = `reprise-${derive('prefix').toString('hex', 0, 6)}`;
    this.#cipherKey = derive('cipher');
  }

  /**
   * Encrypts a JSON value for one `context`, such as a channel, a queue or a run, so that it is useless in any other.
   */
  seal(context: string, value: unknown): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#cipherKey, nonce).setAAD(Buffer.from(context));
    return Buffer.concat([nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()]);
  }

  /** `undefined` for anything that was not sealed with this key for this context. */
  open<T>(context: string, sealed: Buffer): T | undefined {
    try {
      const decipher = createDecipheriv(CIPHER, this.#cipherKey, sealed.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.from(context)).setAuthTag(sealed.subarray(-TAG_BYTES));
      const text = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
      return JSON.parse(text.toString());
    } catch {
      return undefined;
    }
  }
}
