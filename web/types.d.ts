// The types of libafterglow.js, and of what Emscripten defines around it.

interface Afterglow {
  /** The driver's `afterglow_find`, once it is loaded. */
  find: DriverExports["afterglow_find"] | null;
  /** Ends the driver's latest wait. */
  resume: (() => void) | null;
  /** The GLUT menu that is being filled. */
  menu: HTMLDialogElement | null;
  canvas(): HTMLCanvasElement;
  showError(message: string): void;
  start(): void;
  load(): Promise<void>;
  suspendUntil(wake: (resume: (result: number) => void) => void): Promise<number>;
}

/** A function that C calls. WebAssembly passes integers and addresses alike as numbers. */
type Import = (...numbers: number[]) => unknown;

/** Imports, with the values that they use and the notes on them that Emscripten reads. */
type Library = Record<string, Import | Afterglow | string[] | string | boolean>;

type DriverExports = {
  afterglow_find(host: number, name: number): number;
  __wbindgen_start(): void;
};

interface Navigator {
  gpu?: { requestAdapter(): Promise<object | null> };
}

declare namespace WebAssembly {
  function promising(entry: () => void): () => Promise<void>;
}

declare const Asyncify: { handleAsync<T>(start: () => Promise<T>): Promise<T> };
declare const HEAP32: Int32Array;
declare const HEAPU8: Uint8Array;
declare const LibraryManager: { library: Library };
declare const wasmMemory: WebAssembly.Memory;
declare const wasmTable: WebAssembly.Table;
declare function addOnPreRun(callback: () => void): void;
declare function addRunDependency(name: string): void;
declare function addToLibrary(library: Library): void;
declare function handleException(error: unknown): void;
declare function locateFile(file: string): string;
declare function removeRunDependency(name: string): void;
declare function runtimeKeepalivePush(): void;
declare function UTF8ToString(address: number): string;
