// Events whose names and arguments the compiler takes from the overloads of Electron's own `on` methods.
import { EventEmitter } from 'node:events';

/**
 * The overloads of `on`, as a union of [name, arguments]. Inference sees only the last overload, so each round
 * puts the one that it found in front, which brings the one before it to the end.
 */
type Overloads<On, Seen = unknown, Found = never> = Seen & On extends (
  event: infer Name,
  listener: infer Listener,
) => infer Self
  ? Seen extends On
    ? Found
    : Overloads<
        On,
        Seen & ((event: Name, listener: Listener) => Self),
        Found | (Listener extends (...args: infer Args) => void ? [Name, Args] : never)
      >
  : Found;

type EventsOf<Source extends { on: unknown }> = Overloads<Source['on']>;
type NameOf<Event> = Event extends [infer Name extends string, unknown] ? Name : never;
type ArgumentsOf<Event, Name> = Event extends [Name, infer Args extends unknown[]] ? Args : never;

/** Members may be omitted at any depth, but those present must exist in `T` with the same type. */
export type DeepPartial<T> = T extends (...args: never[]) => unknown
  ? T
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

export class MockEmitter<Source extends { on: unknown }> extends EventEmitter {
  fire<Name extends NameOf<EventsOf<Source>>>(
    name: Name,
    ...args: DeepPartial<ArgumentsOf<EventsOf<Source>, Name>> & unknown[]
  ): void {
    this.emit(name, ...args);
  }
}

export interface Cancellable {
  preventDefault(): void;
  defaultPrevented: boolean;
}

export function createCancellableEvent<Details extends object>(details: Details): Cancellable & Details {
  const event = {
    ...details,
    defaultPrevented: false,
    preventDefault: () => void (event.defaultPrevented = true),
  };
  return event;
}
