// Comlink ships these types as node-adapter.d.ts, which TypeScript does not resolve for the .mjs module.
declare module 'comlink/dist/esm/node-adapter.mjs' {
  export { default } from 'comlink/dist/esm/node-adapter';
}
