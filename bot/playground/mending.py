"""Corrections to the way SimCord draws a channel, where it differs from Discord."""

from typing import Any

from aiohttp import web
from simcord.preview import _markdown
from simcord.preview._server import PreviewServer

PATCHES = {
    # Opening a menu draws every message again. Until its picture is back, a message would be
    # shorter, which moves the channel and closes the menu. SimCord may not yet know the size of
    # the newest picture, so the page remembers it.
    "/media.js": (
        "trigger.append(image);",
        """
        const seen = (window.pictureSizes ??= new Map());
        const size = width > 0 && height > 0 ? [width, height] : seen.get(assetId);
        if (size) {
          [image.width, image.height] = size;
          image.style.aspectRatio = size.join(" / ");
        }
        image.addEventListener("load", () => {
          seen.set(assetId, [image.naturalWidth, image.naturalHeight]);
        });
        """,
    ),
    "/preview.css": (
        ".media-lightbox-trigger:disabled { cursor: wait; }",
        ".embed-image > .media-lightbox-trigger { width: 100%; }",
    ),
    # A menu would keep its last choice through an edit that gives it another, or none.
    "/select-drafts.js": (
        "function observe(snapshot, validatedControl) {",
        """
        for (const key of [...state.drafts.keys()]) {
          const [was, now] = [state.snapshot, snapshot].map(s => s?.messages[key.split(":")[1]]);
          if (fingerprint(was) === fingerprint(now)) continue;
          state.drafts.delete(key);
          state.selectDrafts.delete(key);
        }
        """,
    ),
    # A relative time is otherwise written once, and never counts down.
    "/text.js": (
        "if (title) time.title = title;",
        """
        if (valid && style === "R") {
          const words = new Intl.RelativeTimeFormat(options.locale, { numeric: "auto" });
          const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
          const write = () => {
            const left = (date.getTime() - Date.now()) / 1000;
            const [unit, size] = units.find(([, size]) => Math.abs(left) >= size) || units[3];
            time.textContent = words.format(Math.round(left / size), unit);
          };
          write();
          const timer = setInterval(() => time.isConnected ? write() : clearInterval(timer), 1000);
        }
        """,
    ),
}
"""By file: a line of SimCord's, and what is put after it."""


class MendedServer(PreviewServer):
    async def _static(self, request: Any) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path in PATCHES and response.text:
            line, addition = PATCHES[request.path]
            response.text = response.text.replace(line, line + addition)
        return response


def name_mentions_in_embeds() -> None:
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part]["mentions"] = True
