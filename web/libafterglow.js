// Afterglow's JavaScript library for Emscripten. It loads the driver, and does what C cannot do in a page.
// `c/page.h` declares and describes the functions. Emscripten copies each one's text into the program's script, so they
// share nothing but `afterglow`.

/** @type {Afterglow} */
const afterglow = {
  find: null,
  resume: null,
  menu: null,

  canvas() {
    return /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  },

  showError(message) {
    const paragraph = document.createElement("p");
    paragraph.role = "alert";
    paragraph.textContent = message;
    afterglow.canvas().before(paragraph);
    console.error(message);
  },

  // Emscripten's own start-up fails without JSPI, so this comes before it.
  start() {
    if (!("Suspending" in WebAssembly)) {
      const message = "This program needs a browser with WebAssembly's JavaScript Promise Integration (JSPI).";
      afterglow.showError(message);
      throw new Error(message);
    }
    addOnPreRun(() => {
      addRunDependency("afterglow");
      afterglow.load().then(
        () => removeRunDependency("afterglow"),
        (error) => afterglow.showError(error.message),
      );
    });
  },

  load: async () => {
    if (!(await navigator.gpu?.requestAdapter())) {
      throw new Error("This program needs a browser with WebGPU turned on, and a page from https: or localhost.");
    }
    const address = (/** @type {string} */ file) => new URL(locateFile(file), location.href).href;
    const response = fetch(address("afterglow.wasm"));
    const glue = await import(address("afterglow.mjs"));
    const { instance } = await WebAssembly.instantiateStreaming(response, {
      "./afterglow_bg.js": { ...glue, memory: wasmMemory },
      env: { memory: wasmMemory, __indirect_function_table: wasmTable },
    });
    const driver = /** @type {DriverExports} */ (instance.exports);
    glue.__wbg_set_wasm(driver);
    driver.__wbindgen_start();
    afterglow.find = driver.afterglow_find;
  },

  // Emscripten ends a program whose stack is empty, unless it is told that the program will go on.
  suspendUntil(wake) {
    return Asyncify.handleAsync(() => new Promise(wake));
  },
};

addToLibrary({
  $afterglow: afterglow,
  $afterglow__deps: ["$addOnPreRun", "$wasmTable", "$Asyncify", "$UTF8ToString"],
  $afterglow__postset: "afterglow.start();",

  afterglow_page_find__deps: ["$afterglow"],
  afterglow_page_find: (host, name) => afterglow.find?.(host, name),

  afterglow_page_suspend__async: true,
  afterglow_page_suspend: () =>
    afterglow.suspendUntil((resume) => {
      afterglow.resume = () => resume(0);
    }),

  afterglow_page_resume: () => afterglow.resume?.(),

  afterglow_page_wait_for_frame__async: true,
  afterglow_page_wait_for_frame: () => afterglow.suspendUntil((resume) => requestAnimationFrame(() => resume(0))),

  // A timer would take 4 ms at the least.
  afterglow_page_yield__async: true,
  afterglow_page_yield: () =>
    afterglow.suspendUntil((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resume(0);
      };
      port2.postMessage(null);
    }),

  afterglow_page_start_task__deps: ["$runtimeKeepalivePush", "$handleException"],
  afterglow_page_start_task: (task) => {
    runtimeKeepalivePush();
    setTimeout(() => WebAssembly.promising(wasmTable.get(task))().catch(handleException));
  },

  afterglow_page_show_error: (message) => afterglow.showError(UTF8ToString(message)),

  afterglow_page_get_canvas_box: (box) => {
    const canvas = afterglow.canvas();
    const { left, top } = canvas.getBoundingClientRect();
    HEAP32.set([left + canvas.clientLeft, top + canvas.clientTop, canvas.clientWidth, canvas.clientHeight], box / 4);
  },

  afterglow_page_set_canvas_style: (property, value) =>
    afterglow.canvas().style.setProperty(UTF8ToString(property), UTF8ToString(value)),

  afterglow_page_claim_right_button: () =>
    afterglow.canvas().addEventListener("contextmenu", (event) => event.preventDefault()),

  afterglow_page_draw_glyph: (font, character, side, origin, coverage) => {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
    const text = String.fromCharCode(character);
    pen.font = UTF8ToString(font);
    pen.fillText(text, origin, side - origin);
    HEAPU8.set(
      pen.getImageData(0, 0, side, side).data.filter((_, index) => index % 4 === 3),
      coverage,
    );
    return Math.round(pen.measureText(text).width);
  },

  afterglow_page_add_menu_item: (label) => {
    const button = document.createElement("button");
    button.role = "menuitem";
    button.textContent = UTF8ToString(label);
    button.style.cssText = "display: block; width: 100%; text-align: left";
    afterglow.menu ??= document.createElement("dialog");
    afterglow.menu.append(button);
  },

  afterglow_page_choose_menu_item__async: true,
  afterglow_page_choose_menu_item: (x, y) =>
    afterglow.suspendUntil((resume) => {
      const menu = afterglow.menu ?? document.createElement("dialog");
      const choose = (/** @type {Event} */ event) => {
        menu.remove();
        resume([...menu.children].findIndex((button) => button === event.target));
      };
      afterglow.menu = null;
      menu.role = "menu";
      menu.style.cssText = `margin: ${y}px 0 0 ${x}px; padding: 0; border-width: 1px`;
      menu.onclick = choose;
      menu.oncancel = choose;
      menu.oncontextmenu = (event) => event.preventDefault();
      document.body.append(menu);
      menu.showModal();
    }),
});

// `c/glfw/` takes the place of some of Emscripten's GLFW functions, and calls them in turn, under these second names.
for (const [name, definition] of Object.entries(LibraryManager.library)) {
  if (name.startsWith("glfw") && typeof definition === "function") {
    addToLibrary({ [`emscripten_${name}`]: definition, [`emscripten_${name}__deps`]: ["$GLFW"] });
  }
}
