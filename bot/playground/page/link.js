// What this page is looking at, and its two links to the server: news in, and acts out.

export const $ = (id) => document.getElementById(id);

const address = new URLSearchParams(location.hash.slice(1));
export const view = {
  viewer: address.get("viewer") ?? "",
  place: address.get("place") ?? "",
  since: null,
  turn: 0,
};

let socket;

// The server sends everything that is on view to a new socket, so a drop loses nothing.
export function listen(onNews) {
  socket = new WebSocket(new URL("news", location.href.replace(/^http/, "ws")));
  socket.onopen = () => {
    $("offline").hidden = true;
    look({});
  };
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.turn === view.turn) onNews(news);
  };
  socket.onclose = () => {
    $("offline").hidden = false;
    setTimeout(listen, 500, onNews);
  };
}

export function look(changes) {
  Object.assign(view, changes);
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(view));
}

export async function act(details) {
  const body = JSON.stringify({ viewer: view.viewer, place: view.place, ...details });
  try {
    const response = await fetch("act", { method: "POST", body });
    return await response.json();
  } catch {
    return { error: "The playground can't be reached. Try again in a moment." };
  }
}

const UPLOAD_LIMIT = 10 * 2 ** 20;

export function tooLarge(files) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return size > UPLOAD_LIMIT ? { error: "Files may be 10 MB in all." } : null;
}

export function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, reader.result.split(",")[1] ?? ""]);
    reader.onerror = () => reject(new Error(`${file.name} can't be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}

// Drafts outlive a reload. Each tab, and each half of a split window, has its own.
const prefix = `${location.pathname} ${window.name} `;
export const recall = (key) => JSON.parse(sessionStorage.getItem(prefix + key));
export const keep = (key, value) => sessionStorage.setItem(prefix + key, JSON.stringify(value));
