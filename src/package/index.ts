// The public API of `import … from 'ninety'`, documented in docs/package.md. Every name here must stay compatible.
export type { Mark, Message, Position, Stage } from '#core/message/model';
export type { Shape } from '#core/receiver/grid';
export type { Survival } from '#core/receiver/report';
export { DEFAULT_VOCABULARY, type Material } from '#core/vocabulary/vocabulary';
export { build, type BuildOptions, fingerprint } from './build';
export { decode, encode, type MessageSource, toLink } from './codec';
export { NinetyError } from './error';
export type { World } from './runner';
