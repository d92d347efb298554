//! No form loses what was typed, and none stores it twice.

mod clashes;
mod one_page;
mod refusals;
mod repeats;
mod restarts;

use scraper::{Html, Selector};
use serde_json::json;

use crate::support::{Response, Server, TestArchive};

const EDIT: &str = "/edit/evidence/T.1";
const RULES: &str = "Each player has fourteen pieces.";
const TYPED: &str = "Typed with <care> & “love”.";
const SHEET: &[u8] = b"id,game\nT.2,Test Game\n";

fn one_record() -> TestArchive {
    let content = "\"Each player has fifteen pieces. We played on Sundays.\" Tester 1900: 1.";
    TestArchive::holding(&json!([
        {"id": "T.1", "game": "Test Game", "rules": RULES, "content": content, "extra": {"Size (\") \\ 5%": "4"}}
    ]))
}

fn changes(archive: &TestArchive) -> usize {
    archive.json(&["changes"]).as_array().unwrap().len()
}

fn stored(server: &Server, field: &str) -> serde_json::Value {
    server.json("/evidence/T.1.json")[field].clone()
}

fn review_form(server: &Server) -> Form {
    let links = server
        .page("/compare/T.1")
        .attributes("#clause-1 a.button", "href");
    Form::on(&server.page(&links[0]))
}

/// A page's first form, filled in and sent as a browser would.
#[derive(Clone)]
struct Form {
    page: String,
    fields: Vec<(String, String)>,
    file: Option<(&'static str, &'static [u8])>,
}

impl Form {
    fn on(page: &Response) -> Self {
        let html = Html::parse_document(&page.body());
        let form = html.select(&Selector::parse("main form").unwrap()).next();
        let form = form.unwrap_or_else(|| panic!("no form in:\n{}", page.text()));
        let fields = form
            .select(&Selector::parse("input, textarea").unwrap())
            .filter_map(|control| {
                let text = match control.attr("type") {
                    None => control.text().collect(),
                    Some("file") => return None,
                    Some("radio" | "checkbox") if control.attr("checked").is_none() => return None,
                    _ => control.attr("value").unwrap_or_default().to_owned(),
                };
                Some((control.attr("name")?.to_owned(), text))
            })
            .collect();
        Self {
            page: form.html(),
            fields,
            file: None,
        }
    }

    #[track_caller]
    fn with(mut self, name: &str, text: &str) -> Self {
        assert!(
            self.page.contains(&format!("name=\"{name}\"")),
            "no {name} in:\n{}",
            self.page
        );
        match self.fields.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = text.to_owned(),
            None => self.fields.push((name.to_owned(), text.to_owned())),
        }
        self
    }

    #[track_caller]
    fn choosing(self, name: &'static str, bytes: &'static [u8]) -> Self {
        assert!(self.page.contains("type=\"file\""), "{}", self.page);
        let file = Some((name, bytes));
        Self { file, ..self }
    }

    fn with_figure(self) -> Self {
        self.with("caption", "A test board")
            .with("credit", "Tester B")
            .choosing("board.png", crate::archive::PNG)
    }

    #[track_caller]
    fn text(&self, name: &str) -> &str {
        let field = self.fields.iter().find(|(own, _)| own == name);
        &field
            .unwrap_or_else(|| panic!("no {name} in:\n{}", self.page))
            .1
    }

    #[track_caller]
    fn press(&self, server: &Server, words: &str) -> Response {
        let html = Html::parse_fragment(&self.page);
        let first = |selector: &str, words: &str| {
            let selector = Selector::parse(selector).unwrap();
            let mut all = html.select(&selector);
            all.find(|own| own.text().collect::<String>().contains(words))
                .unwrap_or_else(|| panic!("no {words} in:\n{}", self.page))
        };
        let (form, button) = (first("form", ""), first("button", words));
        let action = button.attr("formaction").or(form.attr("action")).unwrap();
        let fields = self.fields.iter().map(|(name, text)| (&**name, &**text));
        let fields = fields.chain(button.attr("name").zip(button.attr("value")));
        let (kind, body) = if button
            .attr("formenctype")
            .or(form.attr("enctype"))
            .is_some()
        {
            let part = |head: String, bytes: &[u8]| {
                let head = format!("--EDGE\r\nContent-Disposition: form-data; {head}\r\n\r\n");
                [head.as_bytes(), bytes, b"\r\n"].concat()
            };
            let (name, bytes) = self.file.unwrap_or_default();
            let parts = fields
                .map(|(name, text)| part(format!("name=\"{name}\""), text.as_bytes()))
                .chain([part(format!("name=\"file\"; filename=\"{name}\""), bytes)]);
            let body = parts.flatten().chain(*b"--EDGE--\r\n").collect();
            ("multipart/form-data; boundary=EDGE", body)
        } else {
            let body = form_urlencoded::Serializer::new(String::new())
                .extend_pairs(fields.chain(self.file.map(|(name, _)| ("file", name))))
                .finish();
            ("application/x-www-form-urlencoded", body.into_bytes())
        };
        let headers = [("cookie", server.cookie.as_str()), ("content-type", kind)];
        server.send("POST", action, &headers, &body)
    }
}

fn correction(server: &Server, field: &str, text: &str) -> Form {
    Form::on(&server.page(EDIT))
        .with(&format!("field:{field}"), text)
        .with("why", "A test")
}

fn preview(server: &Server) -> Form {
    let upload = Form::on(&server.page("/edit")).choosing("sheet.csv", SHEET);
    let page = upload.press(server, "Preview");
    Form::on(&page)
}
