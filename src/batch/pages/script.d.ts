// Declares the `?script` import suffix, which build/script-text.ts implements.
declare module '*?script' {
  const text: string;
  export default text;
}
