//! The live board: the start of the game if the rules make one, and else the bare board.

use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde_json::{Value, json};

use crate::game::{Board, Scene};
use crate::play::Replay;
use crate::play::diagram::{Diagram, tray_in_words};
use crate::rule::Names;
use crate::ruleset::{Reading, Ruleset};
use crate::web::edit::Curator;
use crate::web::{Failure, Reply, address};

/// One of the pictures that a board is chosen from.
pub async fn picture(_: Curator, request: HttpRequest) -> Reply {
    let value = address::parameter(&request, "value").unwrap_or_default();
    let value = serde_json::from_str(&value).map_err(Failure::bad_request)?;
    let board = Board::from_value(&value).map_err(Failure::bad_request)?;
    let diagram = Diagram::small(&Names::default(), &board, &Scene::default(), "A board");
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(crate::web::picture::file(&diagram)?))
}

/// Nothing if there is no board to draw.
pub fn live(
    file: &Value,
    ruleset: Option<&Ruleset>,
    names: &Names,
    reading: Reading,
) -> Option<Value> {
    if let Some(game) = ruleset.and_then(|ruleset| ruleset.game(&reading.into()).ok()) {
        let start = Replay::new(&game, 0);
        return drawn(start.board(), Some(&start.scene()), names);
    }
    let own = reading.to_string();
    let keys = [&own, "stated", "analogy", "assumed", "described", "quoted"];
    let mut values = keys.iter().map(|key| &file["rules"]["board"][key]["value"]);
    let mut value = values.find_map(Value::as_object)?.clone();
    value.extend(
        file.get("turned")
            .map(|turn| ("turned".into(), turn.clone())),
    );
    let board = Board::from_value(&serde_json::from_value(value.into()).ok()?).ok()?;
    drawn(&board, None, names)
}

fn drawn(board: &Board, start: Option<&Scene>, names: &Names) -> Option<Value> {
    let bare = Scene::default();
    let scene = start.unwrap_or(&bare);
    let diagram = Diagram::labelled(names, board, scene, "The board at the start");
    let places = board.points().zip(diagram.targets());
    let places = places.map(|(point, (at, area))| {
        let (x, y) = board.position(point);
        let stack = scene.stacks.iter().find(|stack| stack.point == point);
        let figure = scene.figures.iter().find(|figure| figure.point == point);
        let kind = figure.and_then(|figure| names.kinds().get(usize::from(figure.kind)));
        json!({
            "name": board.name(point), "x": x, "y": y, "at": at, "area": area,
            "side": stack.and_then(|stack| stack.side),
            "kind": kind.map(|kind| &kind.id),
        })
    });
    let lines = board.lines.iter().map(|line| {
        let again = line.points.first().filter(|_| line.closed);
        Vec::from_iter(line.points.iter().chain(again).map(|&at| board.name(at)))
    });
    let trays = scene.trays.iter().filter(|tray| tray.count > 0);
    let trays = trays.filter_map(|tray| {
        let holder = tray.taken().map(|(holder, _)| holder).or(tray.pieces)?;
        Some(format!(
            "{}: {}",
            names.side(holder),
            tray_in_words(names, tray)
        ))
    });
    Some(json!({
        "svg": diagram.render().ok()?,
        "isStart": start.is_some(),
        "style": format!("{:?}", board.style).to_lowercase(),
        "places": Vec::from_iter(places),
        "lines": Vec::from_iter(lines),
        "trays": Vec::from_iter(trays),
    }))
}
