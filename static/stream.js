// Live updates: the page follows its stream through relay.js, except while it is hidden.
"use strict";

const RELAY_SCRIPT = document.currentScript.src.replace("stream.js", "relay.js");
let relay, watchdog, held, first;
// The newest fragment of each kind that the stream has sent, as { html, digest }.
let received = {};

// Forms whose text another device has changed while it was being edited here, each with the
// version that it was edited from. Sending that version gets a refusal rather than an overwrite.
const overtaken = new WeakMap();

function catchUp(live, fresh, keepRefusal) {
  const before = edited(live).map((box) => [box, box.defaultValue, version(live)]);
  morph(live, fresh, keepRefusal);
  for (const [box, text, seen] of before)
    if (box.form && box.defaultValue !== text && !overtaken.has(box.form)) overtaken.set(box.form, seen);
}

function show(fresh) {
  const live = $("live");
  if ("private" in live.dataset) held = fresh;
  else if (first || version(fresh) >= version(live)) catchUp(live, fresh, true);
  first = false;
}

const sayLost = () => ($("lost").hidden = !$("live")?.dataset.stream);

// The relay says when it has lost the laptop. This is for a relay that has itself been stopped.
function watchRelay() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    sayLost();
    listen();
  }, 10000);
}

function hangUp() {
  relay?.postMessage(null);
  if (relay) relay.onmessage = null;
  relay?.terminate?.();
  relay = null;
  clearTimeout(watchdog);
}

// games/live/updates.py describes edits.
function applyEdits(html, edits) {
  const parts = html.split("<");
  let at = 0;
  return edits.flatMap((edit) => {
    if (typeof edit === "string") return edit;
    at += Math.abs(edit);
    return parts.slice(at - edit, at);
  }).join("<");
}

function receive(kind, data) {
  const { digest, edits } = JSON.parse(data);
  received[kind] = { digest, html: applyEdits(received[kind]?.html ?? "", edits) };
  return parse(received[kind].html);
}

// `fetch`, for a request that is answered with the live part. It gives { status, type, text }.
// The laptop may send only edits to what the stream last sent, which is much less.
async function fetchFragment(address, options) {
  const base = received.update;
  const headers = { ...options.headers, ...(base && { "X-Edits-To": base.digest }) };
  const reply = await fetch(address, { ...options, headers });
  const text = reply.headers.has("X-Edits-To") ? applyEdits(base.html, await reply.json()) : await reply.text();
  return { status: reply.status, type: reply.headers.get("Content-Type"), text };
}

function showIdleTimes(now) {
  for (const idle of document.querySelectorAll("[data-since]")) {
    const minutes = Math.floor((now - idle.dataset.since) / 60);
    const [size, unit] = minutes < 120 ? [1, "min"] : minutes < 2880 ? [60, "h"] : [1440, "days"];
    idle.textContent = minutes < 1 ? "active now" : `idle ${Math.floor(minutes / size)} ${unit}`;
  }
}

function streamOf(part) {
  if (!part?.dataset.stream) return null;
  const { pathname, searchParams } = new URL(part.dataset.stream, location);
  if ("restore" in $("main").dataset) searchParams.set("restore", $("main").dataset.restore);
  return `${pathname}?${searchParams}`;
}

// A page follows its live part, its aside, or both. Only the live part says when it is out of date.
function listen(justLoaded) {
  hangUp();
  const [live, aside] = [$("live"), $("aside")].map(streamOf);
  if (!(live || aside) || document.hidden) return;
  // A game's page that has just loaded need not be redrawn with the same version.
  let loaded = justLoaded === true && live && version($("live"));
  const handlers = {
    open() {
      // What comes first on a stream is whole, and after a restore it may be an older version.
      received = {};
      first = true;
    },
    update(data) {
      const fresh = receive("update", data);
      if (loaded && loaded === version(fresh)) first = false;
      else show(fresh);
      loaded = false;
    },
    ping(now) {
      // A page that was refused hears the other pages' pings, but is not current.
      if (received.update) $("lost").hidden = true;
      showIdleTimes(now);
      document.dispatchEvent(new CustomEvent("laptop-time", { detail: Number(now) }));
    },
    restored() {
      hangUp();
      location.reload();
    },
    lost: sayLost,
    refused() {
      if (!live) return;
      sayLost();
      // A pass that has been replaced will never get through, so show the page that says why.
      fetch(location.href, { method: "HEAD" }).then((r) => [403, 404, 410].includes(r.status) && location.reload(), () => {});
    },
  };
  // Many Android browsers have no shared workers, but a phone shows only one page at a time.
  relay = window.SharedWorker ? new SharedWorker(RELAY_SCRIPT).port : new Worker(RELAY_SCRIPT);
  relay.onmessage = ({ data: { type, data, address } }) => {
    watchRelay();
    if (!address || address === live) handlers[type](data);
    else if (type === "update") morph($("aside").firstElementChild, receive("aside", data), true);
  };
  relay.postMessage([live, aside].filter(Boolean));
  watchRelay();
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", () => {
  if (relay) sayLost();
  listen();
});
addEventListener("pagehide", hangUp);
addEventListener("pageshow", (event) => event.persisted && listen());
addEventListener("DOMContentLoaded", () => listen(true));
