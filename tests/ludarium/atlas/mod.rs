//! The map, the timeline, the API and the published site.
