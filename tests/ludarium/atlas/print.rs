use itertools::Itertools;
use serde_json::json;

use super::{crowd, found, scattered, serve};
use crate::support::{Response, assert_lacks, assert_says};

fn numbers(figure: &Response, selector: &str, name: &str) -> Vec<f64> {
    let all = figure.attributes(selector, name).into_iter();
    all.map(|own| own.trim_end_matches("mm").parse().unwrap())
        .collect()
}

#[test]
fn a_crowd_fits_one_page_and_no_number_covers_another_or_a_mark() {
    let (_archive, server) = serve(&crowd());
    for query in ["", "?to=60", "?game=test-7", "?bbox=-170,-60,170,70"] {
        let map = server.page(&format!("/map.svg{query}"));
        let at = |selector, [x, y]: [&str; 2]| {
            let (across, down) = (numbers(&map, selector, x), numbers(&map, selector, y));
            across.into_iter().zip(down).collect_vec()
        };
        let labels = at(".numbers .own", ["x", "y"]);
        let marks = at(".marks circle", ["cx", "cy"]);
        assert!(labels.len() > 9 && labels.len() == marks.len(), "{query}");
        assert_eq!(map.texts("#key > g > text").len(), labels.len());
        for (index, &(x, y)) in labels.iter().enumerate() {
            let half = if index < 9 { 3.0 } else { 6.0 };
            let mut later = labels[index + 1..].iter();
            assert!(!later.any(|own| (x - own.0).abs() < 2.0 * half && (y - own.1).abs() < 10.0));
            let covers =
                |own: &(f64, f64)| (x - own.0).abs() < half + 4.0 && (y - 4.0 - own.1).abs() < 9.0;
            assert!(!marks.iter().any(covers), "{query}: {}", index + 1);
        }
        for figure in [map, server.page(&format!("/timeline.svg{query}"))] {
            assert!(
                numbers(&figure, "body > svg", "height")[0] <= 230.0,
                "{query}"
            );
        }
    }
}

#[test]
fn a_figure_of_a_search_pins_its_records_and_keeps_addresses_out_of_its_caption() {
    let (_archive, server) = serve(&scattered());
    for view in ["map", "timeline"] {
        let page = server.page(&format!("/{view}/figure?q=shells"));
        let caption = page.texts("#caption-text").concat();
        assert_says(&caption, "shells");
        assert_lacks(&caption, "as_of");
        let address = &page.attributes("#permanent", "href")[0];
        assert_says(address, "members=");
        assert_eq!(found(&server, address), ["east-isle", "west-isle"]);
        let file = server.page(&page.attributes("#save-svg", "href")[0]);
        assert_says(&file.texts("#caption").concat(), address);
    }
}

#[test]
fn a_typed_diagram_keeps_its_spaces() {
    let board = "o---o---o\n|   |   |\no---o---o\n";
    let content = format!("The testers draw:\n{board}Then they play.");
    let (_archive, server) = serve(
        &json!([{ "id": "a", "game": "Test", "rules": "Testers play.", "content": content }]),
    );
    let page = server.page("/evidence/a").body();
    assert_says(
        &page,
        &format!("<pre class=\"typed\" tabindex=\"0\">{board}</pre>"),
    );
    assert_eq!(server.page("/compare/a").texts(".facing .typed").len(), 1);
}
