// A worker that holds one stream for all of a browser's live pages. A browser opens only six
// connections to the laptop, so a stream for each page would leave none for taps.
// config/serving/streaming.py is the other end.
"use strict";

const addresses = new Map(); // Each page's port, and the address that the page follows.
let source, connecting;

function tell(message, address) {
  for (const [port, followed] of addresses) if (!address || followed === address) port.postMessage(message);
}

function hangUp() {
  source?.close();
  source = null;
}

function connect() {
  if (!addresses.size) return;
  const pages = [...new Set(addresses.values())].map((address) => ["page", address]);
  source = new EventSource(`/shared/live/?${new URLSearchParams(pages)}`);
  source.onopen = () => tell({ type: "open" });
  source.onerror = () => {
    tell({ type: source.readyState === EventSource.CLOSED ? "refused" : "lost" });
    hangUp();
  };
  source.addEventListener("ping", ({ type, data }) => tell({ type, data }));
  for (const type of ["update", "aside", "restored", "refused"])
    source.addEventListener(type, ({ data, lastEventId }) => tell({ type, data }, lastEventId));
}

// A page sends the address that it follows, or null when it stops.
function serve(port) {
  port.onmessage = ({ data: address }) => {
    if (address) addresses.set(port, address);
    else addresses.delete(port);
    // Once the stream is lost, it is the pages that say when to try again.
    if (!address && !source) return;
    hangUp();
    clearTimeout(connecting);
    connecting = setTimeout(connect);
  };
}

self.onconnect = (event) => serve(event.ports[0]);
// In a browser with no shared workers, this runs as one page's own worker.
serve(self);
