// Shows a mark's meaning beside it. Without this script, `title` and plain links do the same work less well.
const MARK = ".form, .phrase";
const tip = Object.assign(document.createElement("div"), { id: "tip", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);

let shown = null;
let lit = [];
let isFirstTap = false;

function line(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text, dir: tag === "b" ? "auto" : "ltr" });
}

function targetOf(link) {
  return document.getElementById(link.getAttribute("href")?.slice(1));
}

function originOf(mark) {
  if (mark.matches(".guessed")) return "A guess from a dictionary";
  if (mark.matches(".defining")) return "Defined here";
  if (!mark.matches(".defined")) return "";
  const place = targetOf(mark)?.dataset.place;
  return place ? `Defined in the text · ${place}` : "Defined in the text";
}

function hide() {
  shown?.removeAttribute("aria-describedby");
  for (const element of lit) element.classList.remove("lit");
  [shown, lit, tip.hidden] = [null, [], true];
}

function show(element) {
  const mark = element?.closest?.(`${MARK}, [data-term]`);
  if (mark && mark === shown) return;
  hide();
  if (!mark) return;
  shown = mark;
  const view = mark.closest(".view");
  lit = mark.dataset.term ? view.querySelectorAll(`[data-term="${mark.dataset.term}"]`) : [];
  for (const other of lit) other.classList.add("lit");
  if (!mark.matches(MARK)) return;
  if (mark.title) {
    mark.dataset.meaning = mark.title;
    mark.removeAttribute("title"); // or the browser would show its own tip as well
  }
  const findings = [...view.querySelectorAll(`.findings [href="#${mark.id}"] .message`)];
  const lines = [["b", mark.dataset.meaning], ["small", originOf(mark)], ...findings.map((f) => ["span", f.textContent])];
  tip.replaceChildren(...lines.filter(([, text]) => text).map(([tag, text]) => line(tag, text)));
  tip.hidden = false;
  mark.setAttribute("aria-describedby", tip.id);
  place(mark);
}

function place(mark) {
  const box = mark.getClientRects()[0];
  const widest = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const above = box.top - tip.offsetHeight - 8;
  tip.style.left = `${scrollX + Math.max(8, Math.min(box.left + (box.width - tip.offsetWidth) / 2, widest))}px`;
  tip.style.top = `${scrollY + (above > 0 ? above : mark.getBoundingClientRect().bottom + 8)}px`;
}

// A frame's links would load the notebook's own address, and scrollIntoView would move the notebook too.
function goWithinFrame(target) {
  const list = target.closest("ul");
  if (list) list.scrollTop += target.getBoundingClientRect().top - list.getBoundingClientRect().top;
  const { top } = target.getBoundingClientRect();
  if (top < 0 || top > innerHeight - 60) scrollBy(0, top - innerHeight / 3);
  target.focus({ preventScroll: true });
}

// Not pointerover, which also fires when the page scrolls under a resting pointer and would take the tip from the focus.
addEventListener("pointermove", (event) => {
  if (event.pointerType !== "touch" && (event.movementX || event.movementY || !shown)) show(event.target);
});
addEventListener("pointerdown", (event) => {
  const mark = event.target.closest(MARK);
  isFirstTap = event.pointerType === "touch" && mark !== null && mark !== shown;
  if (!mark) hide();
});
addEventListener("focusin", (event) => {
  show(event.target);
  requestAnimationFrame(() => shown?.matches(MARK) && place(shown)); // once the browser has scrolled to it
});
addEventListener("focusout", hide);
addEventListener("resize", () => shown?.isConnected && shown.matches(MARK) && place(shown));
addEventListener("keydown", (event) => event.key === "Escape" && hide());
addEventListener("click", (event) => {
  const link = event.target.closest('.view a[href^="#"]');
  if (isFirstTap) {
    // A finger cannot hover, so its first tap shows the meaning and its second follows the link.
    event.preventDefault();
    show(event.target);
  } else if (link && document.body.matches(".framed")) {
    event.preventDefault();
    goWithinFrame(targetOf(link));
  } else if (link) {
    history.replaceState({ left: link.id }, "");
  }
  isFirstTap = false;
});
// Back returns the focus too, so that a reader at the keyboard goes on from where they were.
addEventListener("popstate", ({ state }) => {
  if (state?.left) requestAnimationFrame(() => document.getElementById(state.left)?.focus());
});
