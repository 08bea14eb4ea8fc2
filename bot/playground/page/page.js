// The viewer, the place, and presses on what a message holds.

import { begin, loadDraft } from "./composer.js";
import { perform, reopenForm } from "./form.js";
import { $, keep, listen, look, recall, view } from "./link.js";
import * as log from "./log.js";

let drawn = "";
let settled = false;

function go(changes) {
  log.clear();
  look({ ...changes, since: null, turn: view.turn + 1 });
  loadDraft();
}

function hear(news) {
  const { viewer, place } = news;
  if (!settled || viewer !== view.viewer || place !== view.place) {
    // The server chose for a new page, or the place is closed to this viewer.
    settled = true;
    const typedEarly = !view.place && $("text").value;
    look({ viewer, place });
    if (!typedEarly) loadDraft();
    reopenForm();
  }
  const hash = `#${new URLSearchParams({ viewer, place })}`;
  if (location.hash !== hash) history.replaceState(null, "", hash);
  drawPlaces(news);
  log.show(news);
}

function drawPlaces({ viewer, viewers, place, places }) {
  fill($("viewer"), viewers.map((name) => [name, name]), viewer);
  fill($("place"), places.map(({ name, key }) => [name, key]), place);
  const state = JSON.stringify([viewer, place, places]);
  if (state === drawn) return;
  drawn = state;
  const focused = $("places").querySelector(":focus")?.dataset.place;
  $("places").replaceChildren(...places.map(placeLink));
  $("places").querySelector(`[data-place="${focused}"]`)?.focus();
  document.title = `${viewer} · Battleboard playground`;
}

// Replacing the options would close the list under the reader's finger, so it is done seldom.
function fill(select, options, chosen) {
  if (select.dataset.filled !== String(options)) {
    select.dataset.filled = String(options);
    select.replaceChildren(...options.map(([name, key]) => new Option(name, key)));
  }
  if (select.value !== chosen) select.value = chosen;
}

function placeLink({ key, name, thread, unread }) {
  const link = Object.assign(document.createElement("a"), { href: "#", title: name });
  link.dataset.place = key;
  link.ariaCurrent = String(key === view.place);
  link.classList.toggle("thread", thread);
  link.classList.toggle("unread", unread > 0);
  link.append(Object.assign(document.createElement("span"), { textContent: name }));
  if (unread) {
    const count = { textContent: unread, title: `${unread} unread` };
    link.append(Object.assign(document.createElement("b"), count));
  }
  return link;
}

// The view goes to the answer, unless that replaces an older message which is being read.
async function press(control, details) {
  const message = control.closest(".message");
  const newest = !message.nextElementSibling;
  control.ariaBusy = "true";
  const { posted } = await perform({ target: message.dataset.id, ...details });
  control.ariaBusy = "false";
  if (posted || newest) log.follow();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-place]");
  const button = event.target.closest("[data-do]");
  for (const menu of document.querySelectorAll(".more[open]")) {
    if (button || !menu.contains(event.target)) menu.open = false;
  }
  if (link) {
    event.preventDefault();
    go({ place: link.dataset.place });
  } else if (button) {
    const { id: target, author } = button.closest(".message").dataset;
    const kind = button.dataset.do;
    if (kind === "reply") begin({ do: "say", target, label: `Replying to ${author}` });
    else if (kind === "edit") begin({ do: "edit", target, label: "Editing" }, button.value);
    else press(button, { do: kind, text: button.value });
  }
});

async function choose(menu) {
  const values = [...new FormData(menu).values()].filter(Boolean);
  await press(menu, { do: "press", text: menu.dataset.menu, values });
  if (menu.querySelector("select")) menu.reset();
}

$("log").addEventListener("change", ({ target }) => {
  if (target.matches("select")) choose(target.form);
});
$("log").addEventListener("submit", (event) => {
  event.preventDefault();
  choose(event.target);
});
// An arrow key or a letter would change a closed menu, and so make a move that nobody chose.
$("log").addEventListener("keydown", (event) => {
  const changes = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key);
  if (changes && !event.ctrlKey && !event.metaKey && event.target.matches("select")) {
    event.preventDefault();
    event.target.showPicker?.();
  }
  if (event.key === "Escape") event.target.closest("details")?.removeAttribute("open");
});

$("viewer").addEventListener("change", ({ target }) => go({ viewer: target.value }));
$("place").addEventListener("change", ({ target }) => go({ place: target.value }));

// The second half of a split window is this same page in a frame.
function split(wanted) {
  keep("split", wanted);
  $("split").ariaPressed = String(wanted);
  document.querySelector("iframe")?.remove();
  if (!wanted) return;
  const other = { viewer: view.viewer === "Bob" ? "Alice" : "Bob", place: view.place };
  const src = `./?second${recall("second") ?? `#${new URLSearchParams(other)}`}`;
  const frame = { name: "second", title: "Second viewer", src };
  document.body.append(Object.assign(document.createElement("iframe"), frame));
}

$("split").hidden = window !== parent;
$("split").addEventListener("click", () => {
  keep("second", null);
  split(!recall("split"));
});
addEventListener("hashchange", () => location.reload());
addEventListener("pagehide", () => keep("second", frames[0]?.location.hash || null));
if (window === parent && recall("split")) split(true);

listen(hear);
