// Replaces the drawn map by one that moves, made from the page's list of places.
// Not a module, so that it also runs from disk.
/* global L */
"use strict";

/** The world is drawn three times, so that the map can be moved across 180°. */
const COPIES = [-360, 0, 360];
const LAST_LATITUDE = 85.05;
/** The coastline is too coarse to mean anything closer than this. */
const LAST_ZOOM = 12;
/** Where a rule's values are set side by side, marks with numbers would hide where each lies. So they are small and bare. */
const ARE_DOTS = document.querySelectorAll(".key li").length > 1;
/** A little more than in the drawing, since a cluster moves to the middle of its members. */
const CLUSTER_PIXELS = ARE_DOTS ? 13 : Number(document.getElementById("map")?.dataset.spacing) + 7;
/** Pixels. A wide area on a narrow screen gets a low map, and not the polar seas. */
const LEAST_HEIGHT = 250;
/** For the names of countries, as in map/labels.rs. */
const [LETTER_WIDTH, HALF_HEIGHT, NUDGES, CLOSE] = [6, 7, [0, 19, -19], 22];
/** The corners of each kind of symbol. A disc has none. */
const SHAPES = document.getElementById("map")?.dataset.shapes?.split("|") ?? [];

/** @type {WeakMap<L.Layer, HTMLElement>} */
const placeOf = new WeakMap();

/** The land of land.js, drawn tile by tile in the browser. */
class Land extends L.GridLayer {
  /** @type {{side: number, path: string, borders: string, names: [string, number, [number, number][]][]}} */
  static source = Reflect.get(window, "LAND");
  static outline = new Path2D(Land.source.path);
  static borders = new Path2D(Land.source.borders);

  /** @param {L.Coords} tile */
  createTile(tile) {
    const canvas = document.createElement("canvas");
    const pixels = (canvas.width = canvas.height = Math.round(this.getTileSize().x * devicePixelRatio));
    const scale = (pixels * 2 ** tile.z) / Land.source.side;
    const pen = canvas.getContext("2d");
    if (pen) {
      pen.setTransform(scale, 0, 0, scale, -tile.x * pixels, -tile.y * pixels);
      pen.fillStyle = "#a8966a6b";
      pen.fill(Land.outline, "evenodd");
      pen.strokeStyle = "#8c837099";
      pen.lineWidth = (0.8 * devicePixelRatio) / scale;
      pen.stroke(Land.borders);
    }
    return canvas;
  }
}

/** @param {L.Marker[]} markers */
const placesOf = (markers) => markers.flatMap((marker) => placeOf.get(marker) ?? []);

/** One sign, as atlas/symbol.rs draws it. @param {number} kind @param {boolean} isHollow @param {number} count */
function symbol(kind, isHollow, count) {
  const radius = ARE_DOTS ? 4 : count === 1 ? 5.5 : 6.5 + 2 * String(count).length;
  const side = Math.ceil(radius * (SHAPES[kind] ? 2.5 : 2) + (ARE_DOTS ? 0 : 2));
  const corners = SHAPES[kind].replace(/[-\d.]+/g, (number) => String(Number(number) * radius));
  const shape = corners ? `<polygon points="${corners}"/>` : `<circle r="${radius}"/>`;
  const markup = `<svg aria-hidden="true" class="symbol s${kind}${isHollow ? " hollow" : ""}" width="${side}" height="${side}" viewBox="${-side / 2} ${-side / 2} ${side} ${side}">`;
  return { side, html: `${markup}${shape}${count > 1 && !ARE_DOTS ? `<text dy="4">${count}</text>` : ""}</svg>` };
}

/** The records at some places, with a symbol for each kind, so that a derived place never passes for a findspot. */
class Disc extends L.DivIcon {
  /** @param {HTMLElement[]} places */
  constructor(places) {
    const counts = SHAPES.map(() => [0, 0]);
    for (const { dataset, classList } of places) {
      dataset.kinds?.split(",").forEach((count, kind) => (counts[kind][Number(classList.contains("derived"))] += Number(count)));
    }
    const symbols = counts.flatMap((both, kind) => both.flatMap((count, hollow) => (count ? symbol(kind, hollow === 1, count) : [])));
    const columns = Math.ceil(Math.sqrt(symbols.length));
    const rows = Array.from({ length: Math.ceil(symbols.length / columns) }, (_, row) => symbols.slice(row * columns, (row + 1) * columns));
    const width = Math.max(24, ...rows.map((row) => row.reduce((sum, { side }) => sum + side, 0)));
    const height = Math.max(24, rows.reduce((sum, row) => sum + Math.max(...row.map(({ side }) => side)), 0));
    const html = rows.map((row) => `<span>${row.map((own) => own.html).join("")}</span>`).join("");
    const look = ARE_DOTS ? "dots" : symbols.length > 1 ? "several" : places.length > 1 ? "cluster" : "";
    super({ className: `disc ${look}`, iconSize: [width, height], html });
    const count = places.reduce((sum, place) => sum + Number(place.dataset.count), 0);
    const where = `${places.length > 1 ? "around" : "in"} ${places[0].querySelector("strong")?.textContent}`;
    const remark = places.every((place) => place.classList.contains("derived")) ? ", placed by region" : "";
    this.label = (count > 1 ? `${count} records ${where}` : places[0].querySelector("a")?.textContent) + remark;
  }

  /** @param {HTMLElement} [old] */
  createIcon(old) {
    const element = super.createIcon(old);
    element.title = this.label;
    return element;
  }
}

/** Lists the records at some places, and takes the keyboard there and back.
 * @param {L.Map} map @param {L.Marker} disc @param {HTMLElement[]} places */
function showRecords(map, disc, places) {
  const list = document.createElement("div");
  for (const place of places) list.append(...place.cloneNode(true).childNodes);
  const popup = L.popup({ maxHeight: 240, minWidth: 200, offset: [0, -4] }).setLatLng(disc.getLatLng()).setContent(list).openOn(map);
  list.querySelector("a")?.focus({ preventScroll: true });
  list.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    popup.close();
    disc.getElement()?.focus({ preventScroll: true });
  });
}

/** @param {L.Map} map */
function addPlaces(map) {
  const discs = L.markerClusterGroup({
    maxClusterRadius: CLUSTER_PIXELS,
    animate: false,
    showCoverageOnHover: false,
    spiderfyOnMaxZoom: false,
    zoomToBoundsOnClick: false,
    iconCreateFunction: (cluster) => new Disc(placesOf(cluster.getAllChildMarkers())),
  });
  const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".places li")]);
  const markers = places.flatMap((place) =>
    COPIES.map((offset) => {
      const marker = L.marker([Number(place.dataset.lat), Number(place.dataset.lon) + offset], { icon: new Disc([place]) });
      placeOf.set(marker, place);
      return marker;
    }),
  );
  discs.addLayers(markers).addTo(map);

  discs.on("click keypress clusterclick clusterkeypress", (event) => {
    const { originalEvent } = /** @type {L.LeafletKeyboardEvent} */ (event);
    if (event.type.endsWith("keypress") && !["Enter", " "].includes(originalEvent.key)) return;
    originalEvent.preventDefault();
    const disc = event.propagatedFrom;
    /** @type {L.Marker[]} */
    const members = disc.getAllChildMarkers?.() ?? [disc];
    const bounds = L.latLngBounds(members.map((member) => member.getLatLng()));
    const widthWhenClosest = map.project(bounds.getSouthWest(), LAST_ZOOM).distanceTo(map.project(bounds.getNorthEast(), LAST_ZOOM));
    if (widthWhenClosest < CLUSTER_PIXELS || map.getZoom() >= LAST_ZOOM) return showRecords(map, disc, placesOf(members));
    // The disc is about to go, and the keyboard must not be lost with it.
    map.getContainer().focus({ preventScroll: true });
    map.setView(bounds.getCenter(), Math.max(map.getBoundsZoom(bounds, false, L.point(80, 80)), map.getZoom() + 1));
  });
}

/** Names each country that has room for it, clear of the marks and of larger countries' names. @param {L.Map} map */
function addNames(map) {
  const pane = map.createPane("names");
  pane.ariaHidden = "true";
  const draw = () => {
    const frame = map.getContainer().getBoundingClientRect();
    const taken = [...map.getContainer().querySelectorAll(".disc svg, .several, .leaflet-control")]
      .map((element) => element.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x - frame.x + width / 2, y - frame.y + height / 2, width / 2, height / 2]);
    const [scale, middle] = [map.getPixelWorldBounds().getSize().x / 360, map.getCenter().lng];
    pane.replaceChildren();
    for (const [name, size, anchors] of Land.source.names) {
      const half = (name.length * LETTER_WIDTH) / 2 + 2;
      if (size * scale < half * 1.1 && scale < CLOSE) continue;
      const points = anchors.map(([lat, lon]) => map.latLngToContainerPoint([lat, L.Util.wrapNum(lon, [middle - 180, middle + 180])]));
      const nudges = size * scale > 2 * NUDGES[1] || scale >= CLOSE ? NUDGES : [0];
      const isFree = (/** @type {L.Point} */ { x, y }) =>
        half < x && x < frame.width - half && HALF_HEIGHT < y && y < frame.height - HALF_HEIGHT &&
        !taken.some(([otherX, otherY, wide, high]) => Math.abs(x - otherX) < half + wide && Math.abs(y - otherY) < HALF_HEIGHT + high);
      const spot = nudges.flatMap((nudge) => points.map((point) => point.add([0, nudge]))).find(isFree);
      if (!spot) continue;
      taken.push([spot.x, spot.y, half, HALF_HEIGHT]);
      const label = L.DomUtil.create("span", "country", pane);
      label.textContent = name;
      L.DomUtil.setPosition(label, map.containerPointToLayerPoint(spot));
    }
  };
  map.on("zoomstart", () => pane.replaceChildren()).on("moveend", draw);
  draw();
}

/** What is in view, as a query's box. @param {L.Map} map */
function visibleBox(map) {
  const bounds = map.getBounds();
  const wrapped = (/** @type {number} */ lon) => L.Util.wrapNum(lon, [-180, 180], true);
  const toPole = (/** @type {number} */ lat) => (Math.abs(lat) < LAST_LATITUDE ? lat : Math.sign(lat) * 90);
  const [west, east] = bounds.getEast() - bounds.getWest() < 359.9 ? [bounds.getWest(), bounds.getEast()].map(wrapped) : [-180, 180];
  return [west, toPole(bounds.getSouth()), east, toPole(bounds.getNorth())].map((edge) => Number(edge.toFixed(3))).join();
}

/** The side of a tile at which the area just fills the map at a whole zoom. Between zooms, tiles would be blurred.
 * @param {HTMLElement} element @param {L.LatLngBounds} area @param {number} margin */
function tileSide(element, area, margin) {
  element.classList.add("leaflet-container");
  const corners = [area.getSouthWest(), area.getNorthEast()].map((corner) => L.CRS.EPSG3857.latLngToPoint(corner, 0));
  const { x, y } = L.bounds(corners).getSize();
  const needed = (y / x) * element.clientWidth + 4 * margin;
  if (needed < element.clientHeight && element.clientWidth < 2 * LEAST_HEIGHT) element.style.height = `${Math.max(LEAST_HEIGHT, Math.round(needed))}px`;
  const times = Math.min((element.clientWidth - 2 * margin) / x, (element.clientHeight - 2 * margin) / y, 2 ** 8);
  return Math.floor(256 * 2 ** (Math.log2(times) % 1));
}

/** @param {HTMLElement} element */
function start(element) {
  element.replaceChildren();
  element.role = "region";
  element.ariaLabel = "Map. Arrow keys move it, plus and minus zoom, and Tab goes to its places.";
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [west, south, east, north] = (element.dataset.area ?? "").split(",").map(Number);
  const area = L.latLngBounds([south, west], [north, east < west ? east + 360 : east]);
  const margin = new URLSearchParams(location.search).has("bbox") ? 0 : ARE_DOTS ? 14 : 28;
  const fitting = tileSide(element, area, margin);
  /** @type {number} */
  const side = history.state?.side ?? fitting;
  const map = L.map(element, {
    crs: L.extend({}, L.CRS.EPSG3857, { scale: (/** @type {number} */ zoom) => side * 2 ** zoom, zoom: (/** @type {number} */ scale) => Math.log2(scale / side) }),
    minZoom: 0,
    maxZoom: LAST_ZOOM,
    maxBounds: L.latLngBounds([-90, -540], [90, 540]),
    zoomAnimation: !calm,
    fadeAnimation: false,
    attributionControl: false,
  });
  // Coming back from a record, the map is where it was left.
  if (history.state?.zoom !== undefined) {
    map.setView(history.state.middle, history.state.zoom);
  } else {
    map.fitBounds(area, { maxZoom: 8, padding: [margin, margin] });
  }
  new Land({ tileSize: side }).addTo(map);
  L.control.scale({ imperial: false }).addTo(map);
  addPlaces(map);
  addNames(map);

  const search = document.querySelector("a#search-area");
  const follow = () => {
    history.replaceState({ middle: map.getCenter(), zoom: map.getZoom(), side }, "");
    if (!(search instanceof HTMLAnchorElement)) return;
    const address = new URL(search.href);
    address.searchParams.set("bbox", visibleBox(map));
    search.href = address.href;
    search.hidden = false;
  };
  map.on("moveend", follow);
  follow();
}

const element = document.getElementById("map");
if (element) start(element);
