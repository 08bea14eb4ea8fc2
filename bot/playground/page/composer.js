// The message box, with its suggestions, attachments, replies and edits.

import { perform } from "./form.js";
import { $, act, encode, keep, recall, tooLarge, view } from "./link.js";
import { follow } from "./log.js";

const [box, list] = [$("text"), $("suggestions")];
let about = null; // The message that is being answered or edited: {do, target, label}.
let files = [];
let found = [];
let active = -1;
let asking = 0;
let sending = Promise.resolve();

const draftKey = () => `draft ${view.viewer} ${view.place}`;

export function loadDraft() {
  const draft = recall(draftKey());
  box.value = draft?.text ?? "";
  about = draft?.about ?? null;
  $("problem").textContent = "";
  offer();
  changed();
}

export function begin(details, text) {
  about = details;
  if (text !== undefined) box.value = text;
  changed();
  box.focus();
}

function changed() {
  keep(draftKey(), { text: box.value, about });
  const extras = [about?.label, ...files.map((file) => file.name)].filter(Boolean);
  $("extras").hidden = !extras.length;
  $("extras").firstElementChild.textContent = extras.join(" · ");
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

function dropExtras() {
  if (about?.do === "edit") box.value = "";
  [about, files] = [null, []];
  changed();
}

async function suggest() {
  const text = box.value;
  if (!/^\s*\/|@\w*$/.test(text)) return offer();
  const mine = ++asking;
  active = -1;
  const answer = await act({ do: "suggest", text });
  if (mine === asking) offer(answer);
}

function offer(answer = {}) {
  asking++;
  found = answer.found ?? [];
  $("hint").textContent = answer.hint ?? "";
  $("popup").hidden = !(found.length || answer.hint);
  list.replaceChildren(...found.map(item));
  highlight(-1);
}

function item(suggestion, n) {
  const row = Object.assign(document.createElement("li"), { id: `s${n}`, role: "option" });
  const detail = Object.assign(document.createElement("small"), { textContent: suggestion.detail });
  row.append(suggestion.label, " ", detail);
  row.onclick = () => pick(suggestion);
  return row;
}

function highlight(n) {
  active = n;
  [...list.children].forEach((row, at) => (row.ariaSelected = String(at === n)));
  box.setAttribute("aria-activedescendant", n < 0 ? "" : `s${n}`);
  list.children[n]?.scrollIntoView({ block: "nearest" });
}

function pick(suggestion) {
  box.value = suggestion.text;
  box.focus();
  if (suggestion.attaches) $("files").click();
  offer();
  changed();
  suggest();
}

// The box is emptied at once, so that typing can go on. What is refused is put back.
function send() {
  const draft = { text: box.value, about, files, key: draftKey() };
  if (!draft.text.trim() && !files.length) return;
  const where = { viewer: view.viewer, place: view.place };
  [box.value, about, files] = ["", null, []];
  offer();
  changed();
  follow();
  sending = sending.then(async () => {
    const { error } = await deliver(draft, where).catch((fault) => ({ error: fault.message }));
    if (!error) return;
    if (draft.key === draftKey()) {
      files = draft.files;
      begin(draft.about, [draft.text, box.value].filter(Boolean).join("\n"));
    } else keep(draft.key, { text: draft.text, about: draft.about });
    $("problem").textContent = error;
  });
}

async function deliver({ text, about, files }, where) {
  const refusal = tooLarge(files);
  if (refusal) return refusal;
  const encoded = await Promise.all(files.map(encode));
  return perform({ ...where, do: about?.do ?? "say", target: about?.target, text, files: encoded });
}

box.addEventListener("input", () => {
  $("problem").textContent = "";
  changed();
  suggest();
});

box.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  if (event.isComposing) return;
  if (key === "Enter" && !shiftKey) active < 0 ? send() : pick(found[active]);
  else if (key === "Escape") $("popup").hidden ? dropExtras() : offer();
  else if (!found.length) return;
  else if (key === "Tab" && !shiftKey) pick(found[Math.max(active, 0)]);
  else if (key === "ArrowDown") highlight((active + 1) % found.length);
  else if (key === "ArrowUp") highlight((active < 1 ? found.length : active) - 1);
  else return;
  event.preventDefault();
});

// From anywhere else on the page, a slash goes to the box and starts a command.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "/" && !target.closest("input, textarea, dialog, #log select")) box.focus();
});

$("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
$("scroller").addEventListener("pointerdown", () => offer());
$("extras").lastElementChild.addEventListener("click", dropExtras);
$("attach").addEventListener("click", () => $("files").click());
$("files").addEventListener("change", ({ target }) => {
  files = [...files, ...target.files];
  target.value = "";
  $("problem").textContent = "";
  changed();
  box.focus();
});
