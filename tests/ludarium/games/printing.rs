use crate::support::{PANCHI, SHER_BAKAR, TestArchive, assert_lacks, assert_says};

const BY_HAND: &str = "set up by hand";

#[test]
fn a_position_is_set_up_click_by_click_and_says_so_in_picture_and_caption() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let path = format!("/play/{SHER_BAKAR}/figure");
    let mut page = server.page(&path);
    assert_lacks(&page.body(), BY_HAND);
    for click in [
        "clear=board",
        "tool=1&touch=a1",
        "tool=2&touch=b2&number=3",
        "tool=2&touch=b2",
        "tool=2&touch=e5",
        "tool=take&touch=e5",
        "tool=arrow&touch=a1",
        "tool=arrow&touch=c3",
        "tool=cross&touch=b2",
    ] {
        let [names, values] = ["name", "value"].map(|own| page.attributes("#state input", own));
        let state = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(names.iter().zip(&values))
            .finish();
        page = server.page(&format!("{path}?{state}&{click}"));
    }
    let address = &page.attributes("#save-svg", "href")[0];
    assert_says(address, "&position=a1-1-1.b2-4-2&");
    assert_says(address, "&drawn=a1-c3.b2*");
    assert_says(&page.texts("#caption-text").concat(), BY_HAND);
    let file = server.page(address);
    roxmltree::Document::parse(&file.body()).unwrap();
    assert_eq!(file.texts(".piece"), ["", "4"]);
    assert_says(&file.texts("#key").concat(), BY_HAND);
    assert_lacks(&file.body(), "button");
    for (wrong, words) in [
        ("position=z9-1-1", "z9-1-1"),
        ("position=a1-1000-1", "up to 999"),
        ("drawn=a1-z9", "a1-z9"),
        ("beside=-1", "beside"),
        ("touch=a1&tool=9", "Choose"),
    ] {
        let refusal = server.get(&format!("{path}?{wrong}"));
        assert_eq!(refusal.status, 400, "{wrong}");
        assert_says(&refusal.text(), words);
    }
}

#[test]
fn a_played_position_is_shown_with_or_without_its_move() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let figure = |more| server.page(&format!("/play/{SHER_BAKAR}/figure.svg?moves=b4-b5{more}"));
    assert_says(
        &figure("").texts("#caption").concat(),
        "The last move is marked.",
    );
    let caption = figure("").texts("#caption").concat();
    assert_says(&caption, " Source: ");
    assert_says(&caption, " (record ");
    assert!(!figure("").texts(".arrows").is_empty());
    assert!(figure("&drawn=none").texts(".arrows").is_empty());
    assert_says(
        &figure("&drawn=a1-a2").body(),
        "not checked against the rules",
    );
    assert_says(&figure("&beside=7").body(), BY_HAND);
}

#[test]
fn a_handout_has_every_rule_with_its_source_on_one_page() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    for (id, query) in [
        (SHER_BAKAR, "set=hop-back=false"),
        (PANCHI, "reading=quoted"),
    ] {
        let handout = server.page(&format!("/play/{id}/handout.svg?{query}"));
        roxmltree::Document::parse(&handout.body()).unwrap();
        let text = handout.texts("#key > text").join(" ");
        let game = server.json(&format!("/play/{id}.json?{query}"));
        let rules = game["rules"].as_array().unwrap();
        for rule in rules {
            let [title, says] = ["title", "says"].map(|own| rule[own].as_str().unwrap());
            let mark = if rule["basis"] == "Assumed" {
                "[ASSUMED]"
            } else {
                "["
            };
            assert_says(&text, &format!("{title}. {says}. {mark}"));
        }
        let assumed = rules.iter().filter(|rule| rule["basis"] == "Assumed");
        assert_eq!(text.matches("[ASSUMED]").count(), assumed.count());
        assert_says(&text, if id == PANCHI { "Vasantha" } else { "Gupta" });
        let height = &handout.attributes("body > svg", "height")[0];
        assert!(height.trim_end_matches("mm").parse::<f64>().unwrap() <= 253.0);
    }
}
