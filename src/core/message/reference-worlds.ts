// A module of its own, so that only the bundles that use these worlds include the vectors.
import { worlds } from '../../../vectors/vectors.json';

export interface ReferenceWorld {
  readonly name: string;
  readonly why: string;
  /** base64url */
  readonly message: string;
}

/** The thirteen worlds of the conformance vectors, `valley` first. */
export const REFERENCE_WORLDS: readonly ReferenceWorld[] = worlds;

export function findReferenceName(base64url: string | null): string | undefined {
  return REFERENCE_WORLDS.find(({ message }) => message === base64url)?.name;
}
