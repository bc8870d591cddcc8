// The core compiles without DOM and Node types. These are the only host APIs that it uses, and every host has them.
interface AbortSignal {
  readonly aborted: boolean;
  throwIfAborted(): void;
}

// eslint-disable-next-line no-restricted-syntax -- the declaration for decodeText
declare class TextDecoder {
  constructor(encoding: 'utf-8', options?: { fatal: boolean });
  decode(bytes: Uint8Array): string;
}

declare const crypto: {
  subtle: { digest(algorithm: 'SHA-256', data: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> };
};
