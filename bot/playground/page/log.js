// The list of messages. It follows the newest unless the reader has scrolled up.

import { $, look, view } from "./link.js";
import { writeTimes } from "./times.js";

const [log, scroller] = [$("log"), $("scroller")];
let following = true;
let earlier = null;
let lastTop = 0;

export function clear() {
  log.replaceChildren();
  log.ariaBusy = "true";
  following = true;
  lastTop = 0;
  $("newest").hidden = true;
}

export function show(news) {
  noticeScrolling();
  const wanted = new Set(news.order);
  const anchor = following ? null : firstInSight(wanted);
  const anchorTop = anchor && $(anchor).offsetTop;
  const focused = log.contains(document.activeElement) ? document.activeElement : null;
  const focusedIn = focused?.closest(".message").id;

  for (const message of [...log.children]) if (!wanted.has(message.dataset.id)) message.remove();
  let next = null;
  for (const id of [...news.order].reverse()) {
    if (id in news.html) {
      $(`m${id}`)?.remove();
      log.insertBefore(parse(news.html[id]), next);
    }
    next = $(`m${id}`);
  }
  earlier = news.earlier;
  $("earlier").hidden = !earlier;
  $("empty").hidden = wanted.size > 0;
  log.ariaBusy = "false";

  if (focused && !focused.isConnected) refocus($(focusedIn), focused);
  if (anchor) scrollTo(lastTop + $(anchor).offsetTop - anchorTop);
  else if (following) scrollTo(scroller.scrollHeight);
}

export function follow() {
  following = true;
  $("newest").hidden = true;
  if (view.since) look({ since: null });
  scrollTo(scroller.scrollHeight);
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  writeTimes(template.content.querySelectorAll("time"));
  return template.content.firstElementChild;
}

function firstInSight(wanted) {
  const seen = (each) => each.offsetTop + each.offsetHeight > scroller.scrollTop;
  return [...log.children].find((each) => wanted.has(each.dataset.id) && seen(each))?.id;
}

// An edit replaces a whole message, which would otherwise lose a keyboard user's place.
function refocus(message, old) {
  const controls = [...(message?.querySelectorAll(".body :is(button, select):enabled") ?? [])];
  const same = controls.find((each) => each.value === old.value) ?? controls[0];
  same?.focus({ preventScroll: true });
}

function scrollTo(top) {
  scroller.scrollTop = top;
  lastTop = scroller.scrollTop;
}

function noticeScrolling() {
  const top = scroller.scrollTop;
  const atEnd = scroller.scrollHeight - top - scroller.clientHeight < 40;
  if (atEnd && top > lastTop && !following) return follow();
  if (!atEnd && top < lastTop && following) {
    following = false;
    $("newest").hidden = false;
    look({ since: log.firstElementChild?.dataset.id ?? null });
  }
  lastTop = top;
}

function showEarlier() {
  if (!earlier || view.since === earlier) return;
  following = false;
  $("newest").hidden = false;
  look({ since: earlier });
}

scroller.addEventListener("scroll", () => {
  noticeScrolling();
  if (!following && scroller.scrollTop < 300) showEarlier();
});
$("earlier").addEventListener("click", showEarlier);
$("newest").addEventListener("click", follow);

const resized = new ResizeObserver(() => {
  noticeScrolling();
  if (following) scrollTo(scroller.scrollHeight);
});
resized.observe(scroller);
resized.observe(log);
