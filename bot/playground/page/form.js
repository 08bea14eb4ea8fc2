// The bot's forms. What has been typed in one survives a reload.

import { $, act, encode, keep, recall, tooLarge } from "./link.js";
import { follow } from "./log.js";

const dialog = $("form");

// Do something as the viewer, and show the form or the refusal that comes back.
export async function perform(details) {
  const answer = await act(details);
  $("problem").textContent = answer.error ?? "";
  if (answer.form) open({ html: answer.form });
  return answer;
}

export function reopenForm() {
  const saved = recall("form");
  if (saved && !dialog.open) open(saved);
}

function open({ html, typed }) {
  dialog.innerHTML = html;
  const form = dialog.querySelector("form");
  const fields = [...form.querySelectorAll("[name]:not([type=file])")];
  typed?.forEach(([value, checked], n) => Object.assign(fields[n], { value, checked }));
  form.oninput = () => keep("form", { html, typed: fields.map((f) => [f.value, f.checked]) });
  form.oninput();
  form.querySelector("[data-close]").onclick = close;
  form.onsubmit = async (event) => {
    event.preventDefault();
    event.submitter.disabled = true;
    const answer = await submit(form).catch((error) => ({ error: error.message }));
    event.submitter.disabled = false;
    form.querySelector(".problem").textContent = answer.error ?? "";
    if (answer.error) return;
    close();
    if (answer.posted) follow();
  };
  dialog.showModal();
}

function close() {
  keep("form", null);
  dialog.close();
}

async function submit(form) {
  const filled = [...new FormData(form)].filter(([, value]) => (value.name ?? value) !== "");
  const refusal = tooLarge(filled.map(([, value]) => value).filter((v) => v instanceof File));
  if (refusal) return refusal;
  const answers = {};
  for (const [name, value] of filled) {
    (answers[name] ??= []).push(value instanceof File ? await encode(value) : value);
  }
  return act({ do: "submit", target: form.dataset.id, answers });
}

dialog.addEventListener("cancel", close);
