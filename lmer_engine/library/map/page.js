"use strict";

const PAGE = 50; // songs that the list grows by
const MOST_ZOOM = 32;
const REACH = { mouse: 12, touch: 24 }; // pixels from a pointer within which a song is picked

const element = (id) => document.getElementById(id);
const canvas = element("dots");
const { scale, quadrants, moodSets, rows } = JSON.parse(element("data").textContent);
const songs = rows.map(([artist, title, valence, arousal, quadrant, moodSet]) => ({
  name: artist ? `${artist} - ${title}` : title,
  moods: moodSets[moodSet],
  valence, arousal, quadrant,
}));

const view = { valence: 0, arousal: 0, zoom: 1, width: 0, height: 0 };
let matches = songs;
let listed = songs;
let picked = null;

// Places

const reachOfView = () => (scale * 1.04) / view.zoom;
const xOf = (valence) => (view.width / 2) * (1 + (valence - view.valence) / reachOfView());
const yOf = (arousal) => (view.height / 2) * (1 - (arousal - view.arousal) / reachOfView());
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const distance = (song, x, y) => (xOf(song.valence) - x) ** 2 + (yOf(song.arousal) - y) ** 2;

/** Zoom about a pixel, then shift by some pixels. */
function move(factor, x = view.width / 2, y = view.height / 2, right = 0, down = 0) {
  const before = reachOfView();
  view.zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
  const after = reachOfView();
  const shift = (at, by, size) => ((2 * at) / size - 1) * (before - after) - (2 * by * after) / size;
  const room = after * (view.zoom - 1);
  view.valence = clamp(view.valence + shift(x, right, view.width), -room, room);
  view.arousal = clamp(view.arousal - shift(y, down, view.height), -room, room);
  canvas.classList.toggle("zoomed", view.zoom > 1);
  element("out").disabled = view.zoom === 1;
  element("in").disabled = view.zoom === MOST_ZOOM;
  redraw();
}

function songsNear({ offsetX: x, offsetY: y, pointerType }) {
  const reach = REACH[pointerType] ?? REACH.touch;
  return matches
    .filter((song) => distance(song, x, y) <= reach ** 2)
    .sort((one, other) => distance(one, x, y) - distance(other, x, y));
}

// Drawing

const colour = (quadrant, opacity = 1) => `rgba(${quadrants[quadrant].rgb},${opacity})`;
let frame = 0;

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  canvas.width = view.width * devicePixelRatio;
  canvas.height = view.height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  quadrants.forEach(({ signs: [across, up] }, quadrant) => {
    const [x, y] = [xOf(0) + across, yOf(0) - up];
    pen.fillStyle = colour(quadrant, 0.1);
    pen.fillRect(x, y, across * view.width * view.zoom, -up * view.height * view.zoom);
  });
  if (matches !== songs) drawDots(pen, songs, () => "#343845");
  drawDots(pen, matches, colour);
  show(picked);
}

/** The more dots are in view, the smaller and fainter each is, so that a crowd keeps its shape. */
function drawDots(pen, some, colourOf) {
  const visible = some.filter(isInView);
  const room = Math.sqrt((view.width * view.height) / (visible.length || 1));
  const radius = clamp(room / 7, 0.6, 5);
  quadrants.forEach((_, quadrant) => {
    pen.fillStyle = colourOf(quadrant, clamp(room / 8, 0.3, 0.9));
    for (const song of visible) {
      if (song.quadrant !== quadrant) continue;
      const [x, y] = [xOf(song.valence), yOf(song.arousal)];
      if (radius < 1.5) {
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius); // far quicker than a circle
      } else {
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  });
}

function isInView({ valence, arousal }) {
  const offCentre = Math.max(Math.abs(valence - view.valence), Math.abs(arousal - view.arousal));
  return offCentre <= reachOfView();
}

// Words. A song's names are only ever set as text.

const signed = (value) => (value < 0 ? "" : "+") + value.toFixed(1);
const counted = ({ length }) => `${length.toLocaleString("en")} song${length === 1 ? "" : "s"}`;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();

function describe(song) {
  const place = `valence ${signed(song.valence)}, arousal ${signed(song.arousal)}`;
  return [
    make("bdi", { className: "name", textContent: song.name }),
    make("small", { textContent: song.moods }),
    make("small", { textContent: place }),
  ];
}

function show(song) {
  const [tip, ring] = [element("tip"), element("ring")];
  tip.hidden = ring.hidden = !song || !isInView(song);
  if (tip.hidden) return;
  const [x, y] = [xOf(song.valence), yOf(song.arousal)];
  tip.replaceChildren(...describe(song));
  const above = y - tip.offsetHeight - 16;
  tip.style.left = `${clamp(x - tip.offsetWidth / 2, 0, view.width - tip.offsetWidth)}px`;
  tip.style.top = `${above < 0 ? y + 16 : above}px`;
  Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
}

function list(some, caption) {
  listed = some;
  element("count").textContent = caption;
  element("list").replaceChildren();
  element("scroll").scrollTop = 0;
  listMore();
}

function listMore() {
  const from = element("list").childElementCount;
  for (const song of listed.slice(from, from + PAGE)) {
    const button = make("button", {
      onclick: () => goTo(song),
      onfocus: () => show(song),
      onpointerenter: () => show(song),
      onpointerleave: () => show(picked),
    });
    button.style.borderColor = colour(song.quadrant);
    button.append(...describe(song));
    element("list").appendChild(make("li")).append(button);
  }
  element("more").hidden = from + PAGE >= listed.length;
}

function goTo(song) {
  picked = song;
  if (!isInView(song)) Object.assign(view, { valence: song.valence, arousal: song.arousal });
  move(1);
  element("plane").scrollIntoView({ block: "nearest" });
}

function listMatches() {
  const caption = matches === songs ? counted(songs) : `${counted(matches)} found`;
  list(matches, matches.length ? caption : "No song matches");
}

function search() {
  const words = folded(element("search").value).split(/\s+/).filter(Boolean);
  const fits = (song) => {
    song.text ??= folded(`${song.name} ${song.moods}`);
    return words.every((word) => song.text.includes(word));
  };
  matches = words.length ? songs.filter(fits) : songs;
  picked = words.length && matches.length === 1 ? matches[0] : null;
  listMatches();
  move(1 / MOST_ZOOM);
}

// Pointers: one drags, two pinch, and a tap lists the songs under it.

const pointers = new Map();
let travelled = 0;

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
};
canvas.onpointermove = (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return show(songsNear(event)[0] ?? picked);
  const now = [event.offsetX, event.offsetY];
  const [right, down] = [now[0] - last[0], now[1] - last[1]];
  const other = [...pointers.values()].find((place) => place !== last);
  const gap = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
  pointers.set(event.pointerId, now);
  travelled += Math.hypot(right, down);
  if (other) move(gap(now) / gap(last), ...other);
  else move(1, 0, 0, right, down);
};
canvas.onpointerup = (event) => {
  if (!pointers.delete(event.pointerId) || travelled > 8) return;
  const near = songsNear(event);
  picked = near[0];
  show(picked);
  if (picked) list(near, `${counted(near)} here`);
  else listMatches();
};
canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
canvas.onpointerleave = () => show(picked);
canvas.onwheel = (event) => {
  event.preventDefault();
  move(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY);
};

const zoomBy = (factor) =>
  picked && isInView(picked)
    ? move(factor, xOf(picked.valence), yOf(picked.arousal))
    : move(factor);

element("search").oninput = search;
element("more").onclick = listMore;
element("in").onclick = () => zoomBy(2);
element("out").onclick = () => zoomBy(1 / 2);
element("reset").onclick = () => {
  element("search").value = "";
  search();
};
for (const label of document.querySelectorAll("[data-quadrant]")) {
  label.textContent = quadrants[label.dataset.quadrant].feeling;
  label.style.color = colour(label.dataset.quadrant);
}

function measure() {
  Object.assign(view, { width: canvas.clientWidth, height: canvas.clientHeight });
  redraw();
}
new ResizeObserver(measure).observe(canvas);
measure();
search();
