// Replaces the drawn map by one that moves, made from the page's list of places.
// Not a module, so that it also runs from disk.
/* global L */
"use strict";

/** The world is drawn three times, so that the map can be moved across 180°. */
const COPIES = [-360, 0, 360];
const LAST_LATITUDE = 85.05;
/** The coastline is too coarse to mean anything closer than this. */
const LAST_ZOOM = 12;
const CLUSTER_PIXELS = 34;

/** @type {WeakMap<L.Layer, HTMLElement>} */
const placeOf = new WeakMap();

/** The land of land.js, drawn tile by tile in the browser. */
class Land extends L.GridLayer {
  /** @type {{side: number, path: string}} */
  static source = Reflect.get(window, "LAND");
  static outline = new Path2D(Land.source.path);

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
    }
    return canvas;
  }
}

/** @param {L.Marker[]} markers */
const placesOf = (markers) => markers.flatMap((marker) => placeOf.get(marker) ?? []);

/** A disc with the number of records at some places. */
class Disc extends L.DivIcon {
  /** @param {HTMLElement[]} places */
  constructor(places) {
    const count = places.reduce((sum, place) => sum + Number(place.dataset.count), 0);
    const size = count === 1 ? 24 : 20 + 4 * String(count).length;
    super({ className: places.length > 1 ? "disc cluster" : "disc", iconSize: [size, size], html: count > 1 ? String(count) : "" });
    const where = `${places.length > 1 ? "around" : "at"} ${places[0].querySelector("strong")?.textContent}`;
    this.label = count > 1 ? `${count} records ${where}` : (places[0].querySelector("a")?.textContent ?? "");
  }

  /** @param {HTMLElement} [old] */
  createIcon(old) {
    const element = super.createIcon(old);
    element.title = element.ariaLabel = this.label;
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

/** What is in view, as a query's box. @param {L.Map} map */
function visibleBox(map) {
  const bounds = map.getBounds();
  const wrapped = (/** @type {number} */ lon) => L.Util.wrapNum(lon, [-180, 180], true);
  const toPole = (/** @type {number} */ lat) => (Math.abs(lat) < LAST_LATITUDE ? lat : Math.sign(lat) * 90);
  const [west, east] = bounds.getEast() - bounds.getWest() < 359.9 ? [bounds.getWest(), bounds.getEast()].map(wrapped) : [-180, 180];
  return [west, toPole(bounds.getSouth()), east, toPole(bounds.getNorth())].map((edge) => Number(edge.toFixed(3))).join();
}

/** @param {HTMLElement} element */
function start(element) {
  element.replaceChildren();
  element.role = "region";
  element.ariaLabel = "Map. Arrow keys move it, plus and minus zoom, and Tab goes to its places.";
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const map = L.map(element, {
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
    const [west, south, east, north] = (element.dataset.area ?? "").split(",").map(Number);
    const margin = new URLSearchParams(location.search).has("bbox") ? 0 : 28;
    map.fitBounds(L.latLngBounds([south, west], [north, east < west ? east + 360 : east]), { maxZoom: 8, padding: [margin, margin] });
  }
  new Land({ tileSize: 256 }).addTo(map);
  L.control.scale({ imperial: false }).addTo(map);
  addPlaces(map);

  const search = document.querySelector("a#search-area");
  const follow = () => {
    history.replaceState({ middle: map.getCenter(), zoom: map.getZoom() }, "");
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
