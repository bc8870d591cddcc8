// Encodings of `../target` in a URL, for path traversal tests.
const PARENT_PREFIXES = [
  '../',
  '..\\',
  '..%2f',
  '..%5c',
  '%2e%2e/',
  '%2e%2e%2f',
  '%2E%2E%5C',
  '.%2e/',
  '..%252f',
  '%252e%252e%252f',
];
const MALFORMED_PARENT_PREFIXES = ['%c0%ae%c0%ae/', '..%c0%af', '..%00/', '..%ef%bc%8f', '..;/', '....//'];

export const listTraversalPaths = (target) =>
  [...PARENT_PREFIXES, ...MALFORMED_PARENT_PREFIXES].map((prefix) => prefix + target);
export const listStaticTraversalPaths = (target) =>
  listTraversalPaths(target).flatMap((path) => [path, `assets/${path.slice(0, -target.length)}${path}`]);
