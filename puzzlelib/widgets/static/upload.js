// Sends a file to Python one chunk at a time, each when the last has arrived.

const CHUNK_BYTES = 1 << 20; // far below the 10 MB at which Jupyter closes the connection
const LABEL = "Upload a picture";
const PATIENCE_MS = 15000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: "image/*,.heic,.heif,.avif,.tif,.tiff",
    hidden: true,
  });
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "jupyter-button pz-button",
    textContent: LABEL,
  });
  el.append(button, input);
  let current = null;
  let timer = null;

  async function sendFrom(offset) {
    const { file, upload } = current;
    button.textContent = `Uploading… ${Math.round((100 * offset) / (file.size || 1))}%`;
    timer = setTimeout(() => { button.textContent = "Waiting for Python…"; }, PATIENCE_MS);
    try {
      const chunk = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer();
      model.send({ upload, name: file.name, size: file.size, offset }, undefined, [chunk]);
    } catch {
      clearTimeout(timer);
      button.textContent = "That file could not be sent. Try again";
    }
  }

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (!input.files.length) return;
    clearTimeout(timer);
    current = { file: input.files[0], upload: Math.random() };
    input.value = ""; // so that the same file can be chosen again
    sendFrom(0);
  });
  model.on("msg:custom", ({ upload, next }) => {
    if (upload !== current?.upload) return;
    clearTimeout(timer);
    if (typeof next !== "number") button.textContent = LABEL; // JupyterLite sends None as undefined
    else sendFrom(next);
  });
  return () => clearTimeout(timer);
}
