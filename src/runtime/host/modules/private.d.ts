// For the type checker: what only these files can require, and the types that several of them share.
declare module "binding:*";
declare module "internal/*";

/** An object that gets members at run time, or that programs add to. */
type Open = Record<PropertyKey, any>;
type Callable = (...parameters: any[]) => any;
/** A callback in Node's style. */
type Done = (error?: any, ...results: any[]) => void;
/** Whatever a program passed as options. */
type Options = Record<string, any>;
type PathLike = import("fs").PathLike;

/** A stream is a readable one, a writable one or both, and packages make their own from plain objects. */
type AnyStream = Open;
type Chunk = any;

interface StreamMethods {
  pipe(target: AnyStream, options?: { end?: boolean }): AnyStream;
  unpipe(target?: AnyStream): AnyStream;
  on(name: string, listener: Callable): AnyStream;
  removeListener(name: string, listener: Callable): AnyStream;
  push(chunk: Chunk, encoding?: string): boolean;
  unshift(chunk: Chunk, encoding?: string): void;
  read(size?: number): Chunk;
  setEncoding(encoding: BufferEncoding): AnyStream;
  write(chunk: Chunk, encoding?: string | Done, callback?: Done): boolean;
  end(...parameters: any[]): AnyStream;
  setDefaultEncoding(encoding: string): AnyStream;
  destroy(error?: unknown, callback?: Done): AnyStream;
  open(done?: Done): void;
  close(callback?: Done): void;
  _construct(done: Done): void;
  _destroy(error: unknown, done: Done): void;
  _write(chunk: Chunk, encoding: string, done: Done): void;
  _transform(chunk: Chunk, encoding: string, done: Done): void;
  _final(done: Done): void;
}
type StreamMembers = Partial<StreamMethods> & Open & ThisType<AnyStream>;

declare module "internal/stream/base" {
  export const Stream: any;
  export function inherit(Child: Function, Parent: Function, members: StreamMembers): void;
  export function streamError(code: string, message: string, Type?: ErrorConstructor): Error;
  export function createState(stream: AnyStream, options: Options, side: string, methods: string[]): Open;
  export function construct(stream: AnyStream, state: Open, proceed: (stream: AnyStream) => void): void;
  export function destroyIfDone(stream: AnyStream): void;
  export function chunkOf(chunk: Chunk, encoding?: unknown, keepsStrings?: boolean): string | Buffer;
  export function addShared(prototype: object, stateName: string, fields: Record<string, string>): void;
}

// What the engine has beyond ES2023.
interface ArrayConstructor {
  fromAsync(items: any, map?: (item: any) => any): Promise<any[]>;
}
