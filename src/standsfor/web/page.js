// The server keeps nothing, so the page holds the input and sends it again for each download.
const byId = (id) => document.getElementById(id);
const [form, text, views] = ["input", "text", "views"].map(byId);

let current = null; // the input on show, its options, and its page
let reading = null;

async function post(path, format, { file, pasted, options }, signal) {
  const request = { method: "POST", signal };
  if (file) {
    request.body = new FormData();
    request.body.append("file", file);
  } else {
    request.body = JSON.stringify({ text: pasted });
    request.headers = { "Content-Type": "application/json" };
  }
  const response = await fetch(`${path}?${new URLSearchParams([...options, ["format", format]])}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is standsfor serve still running?");
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({}))).detail ?? `The server answered ${response.status}.`);
}

async function reporting(status, work) {
  byId("error").textContent = "";
  byId("status").textContent = status;
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    byId("error").textContent = error.message;
    scrollTo(0, 0);
  }
  byId("status").textContent = "";
}

function showView(isShown) {
  form.hidden = isShown;
  views.hidden = byId("actions").hidden = !isShown;
  (isShown ? views : text).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function copyOf(file) {
  const { megabytes } = form.dataset;
  if (file.size > megabytes * 1e6) throw new Error(`${file.name} is past the limit of ${megabytes} MB.`);
  // A browser will not send a file again once it has been saved anew.
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, choose a file in it.`);
  });
  return new File([content], file.name);
}

function read(file) {
  reading?.abort();
  const { signal } = (reading = new AbortController());
  reporting(`Reading ${file?.name ?? "the text"}…`, async () => {
    if (!file && !text.value.trim()) throw new Error("Paste a text or choose a file first.");
    const options = [...new FormData(form)].filter(([, value]) => value);
    const input = { file: file && (await copyOf(file)), pasted: text.value, options };
    const page = await (await post("api/extract", "html", input, signal)).text();
    views.replaceChildren(...new DOMParser().parseFromString(page, "text/html").getElementById("views").children);
    current = { ...input, page };
    if (!location.hash) history.pushState(null, "", "#result"); // so that Back leads to the input
    showView(true);
  });
}

function save(blob, ending) {
  const stem = current.file?.name.replace(/\.\w+(\.gz)?$/, "") ?? "text";
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${stem}-${ending}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  read();
});
text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && read());
byId("example").addEventListener("click", () => {
  if (text.value.trim() && !confirm("Replace your text with the example?")) return;
  text.value = byId("sample").content.textContent;
  read();
});
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) read(target.files[0]);
  target.value = "";
});
byId("back").addEventListener("click", () => {
  history.pushState(null, "", location.pathname);
  showView(false);
});
byId("save").addEventListener("click", () => save(new Blob([current.page], { type: "text/html" }), "acronyms.html"));
byId("download").addEventListener("click", () =>
  reporting("Writing the glossary…", async () => {
    const response = await post("api/glossary", byId("glossary-format").value, current);
    save(await response.blob(), response.headers.get("Content-Disposition").split('"')[1]);
  }),
);
addEventListener("popstate", () => {
  const isShown = Boolean(location.hash && current);
  if (isShown === views.hidden) showView(isShown);
});
history.replaceState(null, "", location.pathname);

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  const { files } = event.dataTransfer;
  if (files.length === 1) read(files[0]);
  else byId("error").textContent = "Drop one file at a time.";
});
