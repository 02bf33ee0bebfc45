// A worker that holds one stream for all of a browser's live pages. A browser opens only six
// connections to the laptop, so a stream for each page would leave none for taps.
// config/serving/streaming.py answers this address, and games/live/updates.py has the format.
"use strict";

const addresses = new Map(); // Each page's port, and the address that the page follows.
let source, starting;

function tell(message, address) {
  for (const [port, followed] of addresses) if (!address || followed === address) port.postMessage(message);
}

function connect() {
  source?.close();
  source = null;
  if (!addresses.size) return;
  const latest = new Map();
  source = new EventSource(`/shared/live/?${new URLSearchParams([...addresses.values()].map((a) => ["page", a]))}`);
  source.onopen = () => tell({ type: "open" });
  source.onerror = () => {
    tell({ type: source.readyState === EventSource.CLOSED ? "refused" : "lost" });
    source.close();
    source = null;
  };
  source.addEventListener("ping", ({ data }) => tell({ type: "ping", time: data }));
  source.addEventListener("refused", ({ lastEventId }) => tell({ type: "refused" }, lastEventId));
  for (const type of ["update", "aside"])
    source.addEventListener(type, ({ data, lastEventId }) => {
      const { digest, edits } = JSON.parse(data);
      const before = latest.get(type + lastEventId);
      const html = applyEdits(before ?? "", edits);
      latest.set(type + lastEventId, html);
      tell({ type, html, digest, first: before === undefined }, lastEventId);
    });
}

// A page sends the address that it follows, or null when it stops.
function serve(port) {
  port.onmessage = ({ data: address }) => {
    if (address) addresses.set(port, address);
    else addresses.delete(port);
    if (!address && !source) return;
    clearTimeout(starting);
    starting = setTimeout(connect);
  };
}

onconnect = (event) => serve(event.ports[0]);
// In a browser with no shared workers, this runs as one page's own worker.
serve(self);
